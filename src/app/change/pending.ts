import type { Action } from "../../domain/assessment.js";
import { fillBlanks } from "../../domain/blanks.js";
import { unique } from "../../domain/collections.js";
import { changesUnder } from "../../review/basis.js";
import { type Candidate, isUnread, requirementOf } from "../../review/candidate.js";
import type { DecisionRequest } from "../../review/decision.js";
import { openFindings, raisesDoubt } from "../../review/findings.js";
import type { Change } from "../../review/staleness.js";
import { isNew, type State } from "../../review/state.js";
import { parametersOf, wordingOf } from "../../review/wording.js";
import type { Store } from "../../store/store.js";
import { hasUndraftedChange } from "./undrafted.js";

/** A requirement, or an unread candidate, that a change affects. */
export interface PendingChange {
  candidate: string;
  /** Null for a candidate. */
  requirement: string | null;
  text: string;
  /** The changes to what a requirement is based on. */
  changes: Change[];
  /** Null where no model has compared its present wording with the change. */
  proposal: {
    action: Action;
    reason: string;
    contradiction: string | null;
    text: string | null;
    /** What a rewording changes besides the text. */
    details: { field: string; before: string; after: string }[];
    by: string;
  } | null;
  /** For each available action, the requests to pass to `decide`. */
  ways: Partial<Record<Action, DecisionRequest[]>>;
}

export interface PendingChanges {
  /** Whether the description has changed since a run last read it. */
  unassessed: boolean;
  /** The model's summary of the latest change, after those of any earlier ones that are still to be reviewed. */
  summary: string | null;
  /** Contradictions first, then the other requirements, then candidates. */
  items: PendingChange[];
  /** Whether a change needs requirements of its own, which no run has drafted yet. */
  undrafted: boolean;
  /** The ids of the unread candidates that were first drafted for a change. */
  newCandidates: string[];
}

/** A field that a model left empty stays as it is. */
const withoutEmpty = (fields: Record<string, string>): Record<string, string> =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value.trim()));

function pendingOn(state: State, candidate: Candidate): PendingChange | [] {
  // A proposal holds only for the words that the model read. An edited requirement stays stale until a person decides.
  const findings = openFindings(state, candidate).filter(({ text }) => text === candidate.text);
  const doubt = findings.findLast(raisesDoubt);
  const changes = changesUnder(state, candidate);
  if (changes.length === 0 && !doubt) return [];

  const finding = doubt ?? (state.unassessed ? undefined : findings.at(-1));
  const wording = wordingOf(state, candidate);
  const { text } = wording;
  const subject = { candidate: candidate.id, seenText: text };
  const requirement = requirementOf(candidate) ?? null;
  const confirm: DecisionRequest[] = requirement ? [{ kind: "confirm", candidate: candidate.id }] : [];
  // The documents publish the reason, and a reason for keeping a requirement must not be given for retiring it.
  const reasonTo = (action: Action): string =>
    (finding?.action === action ? finding.reason : finding?.contradiction) || "The description changed";
  const rewording = finding?.rewording;
  const details = (["title", "rationale", "verification"] as const).flatMap((field) => {
    const [before, after] = [wording[field] ?? "", fillBlanks(rewording?.[field] ?? "", parametersOf(state))];
    return after.trim() && before !== after ? { field, before, after } : [];
  });
  return {
    candidate: candidate.id,
    requirement,
    text,
    changes,
    proposal: finding
      ? {
          action: finding.action,
          reason: finding.reason,
          contradiction: findings.findLast(({ contradiction }) => contradiction)?.contradiction ?? null,
          text: rewording ? fillBlanks(rewording.text, parametersOf(state)) : null,
          details,
          by: finding.by,
        }
      : null,
    ways: {
      keep: requirement
        ? [{ kind: "confirm", ...subject, reason: (finding?.action === "keep" && finding.reason) || undefined }]
        : undefined,
      reword: rewording && [
        { kind: "edit", ...subject, ...withoutEmpty(rewording), template: true, reason: reasonTo("reword") },
        ...confirm,
      ],
      retire: [{ kind: requirement ? "retire" : "reject", ...subject, reason: reasonTo("retire") }],
    },
  };
}

const urgencyOf = ({ requirement, proposal }: PendingChange): number =>
  (requirement ? 0 : 3) + (proposal?.contradiction ? 0 : proposal?.action === "keep" ? 2 : 1);

export function pendingChanges(store: Store, state: State): PendingChanges {
  const candidates = [...state.review.candidates.values()];
  const doubts = candidates.flatMap((candidate) => openFindings(state, candidate).filter(raisesDoubt));
  const unsettled = new Set(doubts.map(({ summary }) => summary));
  const summaries = state.assessments
    .map(({ summary }) => summary)
    .filter((summary, index, { length }) => unsettled.has(summary) || index === length - 1);
  return {
    unassessed: state.unassessed,
    summary: unique(summaries).join(" Later: ") || null,
    items: candidates.flatMap((candidate) => pendingOn(state, candidate)).sort((a, b) => urgencyOf(a) - urgencyOf(b)),
    undrafted: hasUndraftedChange(store, state),
    newCandidates: candidates.filter((candidate) => isUnread(candidate) && isNew(state, candidate)).map(({ id }) => id),
  };
}
