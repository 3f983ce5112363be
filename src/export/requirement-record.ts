import { byId, unique } from "../domain/collections.js";
import { WORDING_FIELDS } from "../domain/decision.js";
import { citation } from "../domain/description.js";
import { evidenceText, VERIFICATION_LABELS } from "../domain/evidence.js";
import type { ControlAccount, Requirement, Specification } from "../domain/specification.js";
import { supportText } from "../domain/wording.js";
import { spellingIn } from "../review/wording.js";
import { joined } from "../text/plain-text.js";
import { asSentence, catalogName } from "./control-record.js";
import { dayOf } from "./summary.js";
import { type Lookups, lookupsIn } from "./trace.js";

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
  { name: "priority_reason", label: "Reason for priority" },
  { name: "elements", label: "Elements" },
  { name: "threats", label: "Threats" },
  { name: "verification_status", label: "Verification status" },
  { name: "evidence", label: "Evidence" },
  { name: "met_in_part", label: "Controls met in part" },
  { name: "inherited_from", label: "Inherited from" },
  { name: "reused_from", label: "Reused from" },
  { name: "issue", label: "Issue" },
] as const;

export type RequirementField = (typeof REQUIREMENT_FIELDS)[number]["name"];

/** A requirement as text. What is not known is empty. */
export type RequirementRecord = Record<RequirementField, string>;

/** How a list of requirements names one. */
export const tracedId = ({ id, stale }: Requirement): string => (stale.length > 0 ? `${id} (stale)` : id);

/** A line for each version of its wording, with what that one changed, or what later ones did. Empty if there is only one. */
export function versionsText({ versions }: Requirement): string {
  if (versions.length < 2) return "";
  const lines = versions.map((wording, index) => {
    const before = versions[index - 1];
    const changed = WORDING_FIELDS.filter((field) =>
      before
        ? wording[field] !== before[field]
        : field === "text" || versions.some((later) => later[field] !== wording[field]),
    );
    const parts = changed.map((field) =>
      field === "text" ? `“${wording.text}”` : `${field}: ${wording[field] ?? "none"}`,
    );
    return `Wording ${wording.version}, ${dayOf(wording.at)} by ${wording.by}: ${parts.join("; ")}`;
  });
  return lines.join("\n");
}

/** Says whose judgment the priority is, and whose words the reason is. */
export function priorityGrounds({ priority, prioritySetBy: by, priorityReason: reason }: Requirement): string {
  if (!priority) return "";
  const source = by
    ? `Set by ${by}${reason?.source === "model" ? ", for the model's reason" : ""}`
    : "A model's suggestion";
  return asSentence(joined([source, reason?.text], ": "));
}

export const reuseText = ({ reusedFrom: from }: Requirement): string =>
  from ? joined([`${from.id} of ${from.system}`, from.baseline], ", version ") : "";

function recordOf(requirement: Requirement, accounts: Map<string, ControlAccount>, names: Lookups): RequirementRecord {
  const catalogs = requirement.controls.flatMap((id) => accounts.get(id) ?? []).map(catalogName);
  return {
    id: requirement.id,
    title: requirement.title ?? "",
    text: requirement.text,
    stale: requirement.stale.join("; "),
    blanks: requirement.blanks.map((name) => spellingIn(requirement, name)).join("; "),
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
    priority_reason: priorityGrounds(requirement),
    elements: names.elements(requirement.elements).join("; "),
    threats: names
      .threats(requirement.threats)
      .map(({ id, title }) => `${id} ${title}`)
      .join("; "),
    verification_status: VERIFICATION_LABELS[requirement.verificationStatus],
    evidence: requirement.evidence.map(evidenceText).join("\n"),
    met_in_part: requirement.partialControls?.join("; ") ?? "",
    inherited_from: requirement.inheritedFrom ?? "",
    reused_from: reuseText(requirement),
    issue: joined([requirement.issue?.key, requirement.issue?.status], ": "),
  };
}

/** A record names catalogues, elements and threats, which only the specification knows. */
export function recorderFor(specification: Specification): (requirement: Requirement) => RequirementRecord {
  const [accounts, names] = [byId(specification.controls), lookupsIn(specification)];
  return (requirement) => recordOf(requirement, accounts, names);
}
