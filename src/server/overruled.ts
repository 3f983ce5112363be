import { unique } from "../domain/collections.js";
import type { HistoryEntry } from "./api.js";

export interface Overruling {
  yours: HistoryEntry;
  theirs: HistoryEntry;
}

const SET_FIELDS = ["priority", "owner", "implementation"] as const;

/** Which aspects of its subject a decision sets. A later decision that sets any of them replaces it. */
function aspectsOf(decision: HistoryEntry): string[] {
  switch (decision.kind) {
    case "accept":
    case "add":
      return ["status", "wording"];
    case "reject":
    case "retire":
    case "duplicate-of":
    case "defer":
    case "reopen":
      return ["status"];
    case "edit":
      return ["wording"];
    case "accept-risk":
    case "close-risk":
      return ["candidate" in decision && !decision.requirement ? "status" : "risk"];
    case "set":
      return SET_FIELDS.filter((field) => decision[field] !== undefined);
    case "applicable":
    case "not-applicable":
      return ["applicability"];
    case "parameter":
      return ["value"];
    case "trace":
    case "untrace":
      return [`trace to ${decision.control}`];
    case "element":
    case "flow":
    case "threat":
      return Object.keys(decision.changes);
    case "link":
      return Object.keys(decision.links);
    case "zone":
    case "inherit":
    case "answer":
    case "scope-note":
    case "name-system":
      return [decision.kind];
    default:
      return [];
  }
}

/** Such a decision leaves the subject open, so a later one does not overrule it. */
const leavesOpen = ({ kind }: HistoryEntry): boolean => kind === "defer" || kind === "reopen";

/** Whether the later of two decisions on one matter comes to the same as the earlier. */
function agrees(earlier: HistoryEntry, later: HistoryEntry): boolean {
  switch (later.kind) {
    case "accept":
      return later.text === undefined && ["accept", "add", "edit"].includes(earlier.kind);
    case "edit":
      return later.rewording === undefined;
    case "duplicate-of":
      return earlier.kind === later.kind && earlier.other === later.other;
    case "set":
      return (
        earlier.kind === later.kind &&
        SET_FIELDS.every(
          (field) => [earlier[field], later[field]].includes(undefined) || earlier[field] === later[field],
        )
      );
    case "parameter":
      return earlier.kind === later.kind && earlier.value === later.value;
    case "trace":
      return earlier.kind === later.kind && earlier.partial === later.partial;
    case "untrace":
    case "reject":
    case "retire":
    case "applicable":
    case "not-applicable":
      return earlier.kind === later.kind;
    default:
      return false;
  }
}

const subjectOf = (decision: HistoryEntry): string | undefined =>
  "candidate" in decision ? decision.candidate : decision.kind === "parameter" ? decision.name : decision.subjects[0];

/** Each of a person's decisions that someone else has replaced or undone, oldest first. */
export function overrulingsOf(history: HistoryEntry[], person: string): Overruling[] {
  const byNumber = new Map(history.map((entry) => [entry.number, entry]));
  // An undo that was redone overrules nothing, even if the decision has been undone again since.
  const lastUndos = new Map(history.flatMap((entry) => (entry.kind === "undo" ? [[entry.decision, entry]] : [])));
  const standing = new Map<string, HistoryEntry>();
  const corrected = new Map<string, string[]>();
  return history.flatMap((theirs) => {
    if (theirs.undone) return [];
    const subject = subjectOf(theirs) ?? "";
    const keys = aspectsOf(theirs).map((aspect) => `${aspect} ${subject}`);
    // Removing a part of the system takes every correction to it along.
    if (theirs.kind === "remove") keys.push(...(corrected.get(subject) ?? []));
    else if ("changes" in theirs && "original" in theirs)
      corrected.set(subject, unique([...(corrected.get(subject) ?? []), ...keys]));
    const isLastUndo = theirs.kind === "undo" && lastUndos.get(theirs.decision) === theirs;
    const target = isLastUndo ? byNumber.get(theirs.decision) : undefined;
    const replaced = target?.undone ? [target] : keys.map((key) => standing.get(key));
    for (const key of keys) {
      const earlier = standing.get(key);
      // A decision that a colleague only repeats is still the person's to lose.
      if (earlier?.by !== person || theirs.by === person || !agrees(earlier, theirs)) standing.set(key, theirs);
    }
    const yours = replaced.find(
      (earlier) => earlier?.by === person && !leavesOpen(earlier) && !agrees(earlier, theirs),
    );
    return yours && theirs.by !== person ? [{ yours, theirs }] : [];
  });
}
