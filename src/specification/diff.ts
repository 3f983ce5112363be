import type { Baseline } from "../domain/baseline.js";
import { groupBy, unique } from "../domain/collections.js";
import type { Requirement, Specification } from "../domain/specification.js";
import type { Attribution, DiffEntry, SpecificationDiff } from "../domain/specification-diff.js";
import { namesIn } from "../domain/system-model.js";
import type { Decision, KindName } from "../review/decision.js";
import { controlSubject } from "../review/ids.js";
import { isReversal, type Review } from "../review/review.js";
import type { State } from "../review/state.js";
import { coverageChanges, overviewChanges, passageChanges, progressChanges } from "./context-changes.js";
import { differences } from "./differences.js";

/** The kinds of decision that can make a difference to a requirement. `open` marks a reason that is meant for the document. */
const ACTIONS: Partial<Record<KindName, { action: string; open?: true }>> = {
  accept: { action: "Accepted" },
  add: { action: "Added", open: true },
  edit: { action: "Edited", open: true },
  set: { action: "Set", open: true },
  parameter: { action: "Set the parameter", open: true },
  retire: { action: "Retired", open: true },
  note: { action: "Added a note" },
  confirm: { action: "Confirmed", open: true },
  lead: { action: "Took another draft's wording" },
  split: { action: "Split" },
  merge: { action: "Merged" },
  reject: { action: "Rejected" },
  defer: { action: "Deferred" },
  reopen: { action: "Reopened" },
  "duplicate-of": { action: "Marked" },
  applicable: { action: "Ruled a control applicable" },
  trace: { action: "Traced", open: true },
  untrace: { action: "Untraced", open: true },
  link: { action: "Linked it to the system model", open: true },
  inherit: { action: "Changed whether it is inherited", open: true },
};

function actionOf(decision: Decision): string | undefined {
  const { action } = ACTIONS[decision.kind] ?? {};
  switch (decision.kind) {
    case "parameter":
      return `${action} "${decision.name}"`;
    case "set": {
      const fields = (["priority", "owner"] as const).filter((field) => decision[field] !== undefined);
      return fields.length > 0 ? `${action} the ${fields.join(" and ")}` : undefined;
    }
    case "duplicate-of":
      return `${action} ${decision.requirement ?? "a candidate"} as a duplicate of ${decision.original.requirement ?? "a candidate"}`;
    case "merge":
      return `${action} ${decision.absorbed.requirement ?? "a candidate"} into ${decision.kept.requirement ?? "a candidate"}`;
    case "note":
      return decision.inDocument ? action : undefined;
    case "lead":
    case "split":
      return decision.rewording && action;
    default:
      return action;
  }
}

/** A merge gives a requirement the other's history too, and a control is the subject of decisions on all its requirements. */
function isAboutAnother(review: Review, entry: Decision, id: string): boolean {
  const decision = isReversal(entry) ? review.numbered(entry.decision) : entry;
  if (!decision || decision.kind === "merge" || decision.kind === "duplicate-of") return false;
  return "requirement" in decision && Boolean(decision.requirement) && decision.requirement !== id;
}

function attributionOf(review: Review, decision: Decision): Attribution[] {
  const { by, at } = decision;
  if (isReversal(decision)) {
    const target = review.numbered(decision.decision);
    const action = target && actionOf(target);
    return action
      ? [{ by, at, action: `${decision.kind === "undo" ? "Undid" : "Redid"}: ${action}`, reason: null }]
      : [];
  }
  const action = actionOf(decision);
  const given = "reason" in decision ? decision.reason : undefined;
  const why = ACTIONS[decision.kind]?.open
    ? { reason: given ?? null }
    : { reason: null, ...(given && { privateReason: given }) };
  return action ? [{ by, at, action, ...why }] : [];
}

/** The decisions after one revision and up to another, but for those that were also taken back in that time. */
function decisionsBetween({ log }: Review, first: number, last: number): Decision[] {
  const made = log.slice(first, last);
  const lastReversals = new Map(made.filter(isReversal).map((entry) => [entry.decision, entry]));
  return made.filter((entry) =>
    isReversal(entry)
      ? entry.decision <= first && lastReversals.get(entry.decision) === entry
      : lastReversals.get(entry.number)?.kind !== "undo",
  );
}

/** What differs from a baseline in a later one, or in the present state, and who made each difference. */
export function diffOf(
  older: Specification & { baseline: Baseline },
  newer: Specification,
  { review, versions }: State,
): SpecificationDiff {
  const { added, changed, retired, ...rest } = differences(older, newer);
  const made = decisionsBetween(review, older.baseline.revision, newer.baseline?.revision ?? review.revision);
  // A merge may since have given a requirement's candidate another id.
  const present = (subject: string): string => review.find(subject)?.id ?? subject;
  const bySubject = groupBy(
    made.flatMap((decision) => decision.subjects.map((subject) => ({ subject: present(subject), decision }))),
    ({ subject }) => subject,
  );
  const [oldName, newName] = [namesIn(older.systemModel), namesIn(newer.systemModel)];
  const gone = new Set(retired);
  const deciders = (subject: string): string[] =>
    unique(bySubject.get(subject)?.map(({ decision }) => decision.by) ?? []);
  const entryOf = (requirement: Requirement, retraced: string[] = []): DiffEntry => {
    const { id, candidate, text, title, rationale, verification, priority, prioritySetBy, owner, controls, threats } =
      requirement;
    const elements = requirement.elements.map(gone.has(requirement) ? oldName : newName);
    const subjects = [present(candidate), ...retraced.map(controlSubject)];
    const decisions = new Set(
      subjects.flatMap((subject) => bySubject.get(subject) ?? []).map(({ decision }) => decision),
    );
    const attributions = [...decisions]
      .filter((each) => !isAboutAnother(review, each, id))
      .sort((a, b) => a.number - b.number)
      .flatMap((each) => attributionOf(review, each));
    return {
      id,
      text,
      title,
      rationale,
      verification,
      priority,
      prioritySetBy,
      owner,
      controls,
      elements,
      threats,
      decisions: attributions,
    };
  };
  const altered = new Set([...added, ...changed.map(({ requirement }) => requirement)]);
  const confirmed = newer.requirements.flatMap((requirement) => {
    const own = bySubject.get(present(requirement.candidate))?.map(({ decision }) => decision);
    const last = own?.findLast((decision) => decision.kind === "confirm");
    return last && !altered.has(requirement)
      ? { id: requirement.id, by: last.by, at: last.at, reason: last.reason ?? null }
      : [];
  });
  return {
    system: newer.system.title,
    from: older.baseline,
    to: newer.baseline,
    updatedAt: newer.updatedAt,
    added: added.map((requirement) => entryOf(requirement)),
    changed: changed.map(({ requirement, fields }) => {
      const retraced = fields.some(({ field }) => field === "controls");
      return { ...entryOf(requirement, retraced ? requirement.controls : []), fields };
    }),
    retired: retired.map((requirement) => entryOf(requirement)),
    ...rest,
    confirmed,
    passages: passageChanges(versions, older, newer),
    overview: overviewChanges(older, newer, deciders),
    coverage: coverageChanges(older, newer),
    progress: progressChanges(older, newer),
  };
}

/** The diff as others may see it. */
export function withoutPrivateReasons(diff: SpecificationDiff): SpecificationDiff {
  const open = <Entry extends DiffEntry>(entry: Entry): Entry => ({
    ...entry,
    decisions: entry.decisions.map(({ by, at, action, reason }) => ({ by, at, action, reason })),
  });
  return { ...diff, added: diff.added.map(open), changed: diff.changed.map(open), retired: diff.retired.map(open) };
}
