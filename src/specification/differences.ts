import { byId, unique } from "../domain/collections.js";
import type { AcceptedRisk, Requirement, Specification } from "../domain/specification.js";
import type { FieldChange, SpecificationDiff } from "../domain/specification-diff.js";
import { namesIn } from "../domain/system-model.js";
import { changesBetween } from "./context-changes.js";

type NameOf = (id: string) => string;

/** What a requirement asks, and of whom. Its evidence and implementation status report progress, and are no change to it. */
function termsOf(requirement: Requirement, nameOf: NameOf): Map<string, string> {
  const { text, title, rationale, verification, priority, owner, parameters } = requirement;
  const listed = (ids: string[]): string => ids.toSorted().join(", ");
  const terms = {
    ...{ text, title, rationale, verification, priority, owner },
    "priority reason": requirement.priorityReason?.text,
    controls: listed(requirement.controls),
    "controls met in part": listed(requirement.partialControls ?? []),
    "inherited from": requirement.inheritedFrom,
    elements: listed(requirement.elements.map(nameOf)),
    threats: listed(requirement.threats.map((id) => `${id} ${nameOf(id)}`)),
    "conflict with the design": requirement.conflict?.text,
    notes: requirement.notes.join("\n"),
    ...Object.fromEntries(Object.entries(parameters).map(([name, value]) => [`parameter ${name}`, value])),
  };
  return new Map(Object.entries(terms).map(([field, value]) => [field, value ?? ""]));
}

interface Differences extends Pick<SpecificationDiff, "unchanged" | "controls" | "risks" | "descriptionChanged"> {
  added: Requirement[];
  changed: { requirement: Requirement; fields: FieldChange[] }[];
  retired: Requirement[];
}

const riskKey = ({ on, id, reason, owner, reviewBy }: AcceptedRisk): string =>
  JSON.stringify([on, id, reason, owner, reviewBy]);

function risksOnlyIn({ risks }: Specification, other: Specification): AcceptedRisk[] {
  const known = new Set(other.risks.map(riskKey));
  return risks.filter((risk) => !known.has(riskKey(risk)));
}

function controlChanges(older: Specification, newer: Specification): Differences["controls"] {
  const [was, is] = [byId(older.controls), byId(newer.controls)];
  return unique([...is.keys(), ...was.keys()]).flatMap((id) => {
    const [before, after] = [was.get(id), is.get(id)];
    const reason = after?.reason ?? null;
    if (before?.coverage === after?.coverage && (before?.reason ?? null) === reason) return [];
    return { id, before: before?.coverage ?? null, after: after?.coverage ?? null, reason };
  });
}

/** How one state of a project's specification differs from another. */
export function differences(older: Specification, newer: Specification): Differences {
  const [was, is] = [byId(older.requirements), byId(newer.requirements)];
  const [oldName, newName] = [namesIn(older.systemModel), namesIn(newer.systemModel)];
  /** Links are compared by id, so that renaming an element changes no requirement. Each side is quoted in its own names. */
  function fieldChanges(before: Requirement, after: Requirement): FieldChange[] {
    const changed = new Set(changesBetween(termsOf(before, String), termsOf(after, String)).map(({ field }) => field));
    if (changed.size === 0) return [];
    return changesBetween(termsOf(before, oldName), termsOf(after, newName)).filter(({ field }) => changed.has(field));
  }
  const added = newer.requirements.filter(({ id }) => !was.has(id));
  const changed = newer.requirements.flatMap((requirement) => {
    const before = was.get(requirement.id);
    const fields = before ? fieldChanges(before, requirement) : [];
    return fields.length > 0 ? { requirement, fields } : [];
  });
  return {
    added,
    changed,
    retired: older.requirements.filter(({ id }) => !is.has(id)),
    unchanged: is.size - added.length - changed.length,
    controls: controlChanges(older, newer),
    risks: { added: risksOnlyIn(newer, older), ended: risksOnlyIn(older, newer) },
    descriptionChanged: older.system.version !== newer.system.version,
  };
}
