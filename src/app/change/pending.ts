import type { Action } from "../../domain/assessment.js";
import { fillBlanks } from "../../domain/blanks.js";
import { changesUnder } from "../../review/basis.js";
import { type Candidate, requirementOf } from "../../review/candidate.js";
import type { DecisionRequest } from "../../review/decision.js";
import { openFindings, raisesDoubt } from "../../review/findings.js";
import type { Change } from "../../review/staleness.js";
import type { State } from "../../review/state.js";
import { parametersOf, wordingOf } from "../../review/wording.js";

/** A requirement, or an unread candidate, that a change has put in doubt. */
export interface PendingChange {
  candidate: string;
  /** Null for a candidate. */
  requirement: string | null;
  text: string;
  /** What has changed under a requirement. */
  changes: Change[];
  /** Null where no model has read the change. */
  proposal: { action: Action; reason: string; contradiction: string | null; text: string | null; by: string } | null;
  /** The decisions that would settle it in each way that is open, for `decide`. */
  ways: Partial<Record<Action, DecisionRequest[]>>;
}

export interface PendingChanges {
  /** Whether the description has changed since a run last read it. */
  unassessed: boolean;
  /** What the model made of the latest change. */
  summary: string | null;
  /** Contradictions first, then the other requirements, then candidates. */
  items: PendingChange[];
}

function pendingOn(state: State, candidate: Candidate): PendingChange | [] {
  const findings = openFindings(state, candidate);
  const doubt = findings.findLast(raisesDoubt);
  const changes = changesUnder(state, candidate);
  if (changes.length === 0 && !doubt) return [];

  const finding = doubt ?? (state.unassessed ? undefined : findings.at(-1));
  const { text } = wordingOf(state, candidate);
  const subject = { candidate: candidate.id, seenText: text };
  const requirement = requirementOf(candidate) ?? null;
  const confirm: DecisionRequest[] = requirement ? [{ kind: "confirm", candidate: candidate.id }] : [];
  const reason = finding?.reason || "The description changed";
  // A rewording of a text that has been edited since would undo that edit.
  const rewording = finding?.text === candidate.text ? finding.rewording : undefined;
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
          by: finding.by,
        }
      : null,
    ways: {
      keep: requirement ? [{ kind: "confirm", ...subject }] : undefined,
      reword: rewording && [{ kind: "edit", ...subject, ...rewording, template: true, reason }, ...confirm],
      retire: [{ kind: requirement ? "retire" : "reject", ...subject, reason }],
    },
  };
}

const urgencyOf = ({ requirement, proposal }: PendingChange): number =>
  (requirement ? 0 : 3) + (proposal?.contradiction ? 0 : proposal?.action === "keep" ? 2 : 1);

export const pendingChanges = (state: State): PendingChanges => ({
  unassessed: state.unassessed,
  summary: state.assessments.at(-1)?.summary ?? null,
  items: [...state.review.candidates.values()]
    .flatMap((candidate) => pendingOn(state, candidate))
    .sort((a, b) => urgencyOf(a) - urgencyOf(b)),
});
