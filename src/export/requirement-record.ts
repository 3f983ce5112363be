import { byId, unique } from "../domain/collections.js";
import { citation } from "../domain/description.js";
import type { ControlAccount, Requirement, Specification } from "../domain/specification.js";
import { supportText } from "../domain/wording.js";
import { joined } from "../text/plain-text.js";
import { catalogName } from "./control-record.js";

/** What every flat format says of a requirement, in order. */
export const REQUIREMENT_FIELDS = [
  { name: "id", label: "ID" },
  { name: "title", label: "Title" },
  { name: "text", label: "Requirement" },
  { name: "stale", label: "Stale" },
  { name: "blanks", label: "Values to set" },
  { name: "priority", label: "Priority" },
  { name: "owner", label: "Owner" },
  { name: "implementation", label: "Implementation" },
  { name: "verification", label: "Verification" },
  { name: "controls", label: "Controls" },
  { name: "catalog", label: "Catalogue" },
  { name: "passages", label: "Cited passages" },
  { name: "support", label: "Support" },
  { name: "origin", label: "Origin" },
  { name: "reference", label: "Earlier ID" },
  { name: "candidate", label: "Candidate" },
  { name: "accepted_by", label: "Accepted by" },
  { name: "accepted_at", label: "Accepted at" },
  { name: "notes", label: "Notes" },
] as const;

export type RequirementField = (typeof REQUIREMENT_FIELDS)[number]["name"];

/** A requirement as text. What is not known is empty. */
export type RequirementRecord = Record<RequirementField, string>;

/** How a list of requirements names one. */
export const tracedId = ({ id, stale }: Requirement): string => (stale.length > 0 ? `${id} (stale)` : id);

function recordOf(requirement: Requirement, accounts: Map<string, ControlAccount>): RequirementRecord {
  const catalogs = requirement.controls.flatMap((id) => accounts.get(id) ?? []).map(catalogName);
  return {
    id: requirement.id,
    title: requirement.title ?? "",
    text: requirement.text,
    stale: requirement.stale.join("; "),
    blanks: requirement.blanks.join("; "),
    priority: requirement.priority ?? "",
    owner: requirement.owner ?? "",
    implementation: requirement.implementation ?? "",
    verification: requirement.verification ?? "",
    controls: requirement.controls.join("; "),
    catalog: joined(unique(catalogs), "; "),
    passages: requirement.passages.map(citation).join("\n"),
    support: supportText(requirement.support),
    origin: requirement.origin,
    reference: requirement.reference ?? "",
    candidate: requirement.candidate,
    accepted_by: requirement.acceptedBy,
    accepted_at: requirement.acceptedAt,
    notes: requirement.notes.join("\n"),
  };
}

/** A record names its controls' catalogues, which only the specification knows. */
export function recorderFor({ controls }: Specification): (requirement: Requirement) => RequirementRecord {
  const accounts = byId(controls);
  return (requirement) => recordOf(requirement, accounts);
}
