import { byId, unique } from "../domain/collections.js";
import { WORDING_FIELDS } from "../domain/decision.js";
import { citation } from "../domain/description.js";
import type { ControlAccount, Requirement, Specification } from "../domain/specification.js";
import { supportText } from "../domain/wording.js";
import { joined } from "../text/plain-text.js";
import { catalogName } from "./control-record.js";
import { dayOf } from "./summary.js";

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
  { name: "rationale", label: "Rationale" },
  { name: "versions", label: "Versions" },
] as const;

export type RequirementField = (typeof REQUIREMENT_FIELDS)[number]["name"];

/** A requirement as text. What is not known is empty. */
export type RequirementRecord = Record<RequirementField, string>;

/** How a list of requirements names one. */
export const tracedId = ({ id, stale }: Requirement): string => (stale.length > 0 ? `${id} (stale)` : id);

/** A line for each version of its wording, with what that one changed. Empty if there is only one. */
export function versionsText({ versions }: Requirement): string {
  if (versions.length < 2) return "";
  const lines = versions.map((wording, index) => {
    const before = versions[index - 1];
    const changed = WORDING_FIELDS.filter((field) => (before ? wording[field] !== before[field] : field === "text"));
    const parts = changed.map((field) =>
      field === "text" ? `“${wording.text}”` : `${field}: ${wording[field] ?? "none"}`,
    );
    return `Version ${wording.version}, ${dayOf(wording.at)} by ${wording.by}: ${parts.join("; ")}`;
  });
  return lines.join("\n");
}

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
    rationale: requirement.rationale ?? "",
    versions: versionsText(requirement),
  };
}

/** A record names its controls' catalogues, which only the specification knows. */
export function recorderFor({ controls }: Specification): (requirement: Requirement) => RequirementRecord {
  const accounts = byId(controls);
  return (requirement) => recordOf(requirement, accounts);
}
