// Assignments and comments. They settle nothing, so each has a subject of its own, and never conflicts with a decision
// on its candidate or stands in the way of undoing one.

import { requirementOf } from "../candidate.js";
import type { Fields } from "../decision-fields.js";
import { candidateSeen, type DecisionKind } from "../decision-kind.js";
import { labelOf } from "../ids.js";
import type { Review } from "../review.js";
import { candidateNamed, controlNamed, type State } from "../state.js";
import { scopeOf } from "../wording.js";

export interface Assignment {
  on: "candidate" | "control";
  /** Its id. */
  subject: string;
  /** Set if it was a requirement when it was assigned. */
  requirement?: string;
  to: string;
}

type Target = Omit<Assignment, "to">;

interface Comment {
  /** Of its decision. */
  number: number;
  candidate: string;
  text: string;
  by: string;
  at: string;
}

const assignments = (): (Target & { to: string | null })[] => [];
const comments = (): Comment[] => [];

const subjectOf = ({ on, subject }: Target): string => `assignment of ${on} ${subject}`;

/** Those in force. One on a candidate that was merged away passes to the candidate that took it in. */
export function assignmentsIn(review: Review): Assignment[] {
  const latest = new Map<string, Assignment>();
  for (const { on, subject, requirement, to } of review.stateOf(assignments)) {
    const target = { on, subject: (on === "candidate" && review.find(subject)?.id) || subject };
    if (to === null) latest.delete(subjectOf(target));
    else latest.set(subjectOf(target), { ...target, requirement, to });
  }
  return [...latest.values()];
}

export interface Discussion {
  assignments: Assignment[];
  /** Oldest first, with those on candidates that were merged into it. */
  comments: Comment[];
}

export function discussionOf(state: State, name: string): Discussion {
  const { review } = state;
  const candidate = candidateNamed(state, name);
  const ids = { candidate: [candidate.id], control: scopeOf(state, candidate).controls };
  return {
    assignments: assignmentsIn(review).filter(({ on, subject }) => ids[on].includes(subject)),
    comments: review.stateOf(comments).filter((each) => review.find(each.candidate) === candidate),
  };
}

const assignFields = ({ z, id }: Fields) => ({
  /** Default: a candidate, or a requirement. */
  on: z.enum(["candidate", "control"]).optional(),
  subject: id,
  /** Null for nobody. */
  to: id.nullable(),
});

export const assign: DecisionKind<typeof assignFields, Target> = {
  fields: assignFields,
  check(state, { on = "candidate", subject }) {
    if (on === "control") return { on, subject: controlNamed(state, subject).id };
    const candidate = candidateNamed(state, subject);
    return { on, subject: candidate.id, requirement: requirementOf(candidate) };
  },
  subjects: (decision) => [subjectOf(decision)],
  apply: (review, decision) => review.stateOf(assignments).push(decision),
  describe: ({ on, subject, to }) => `Assigned ${on} ${subject} to ${to ?? "nobody"}`,
};

const commentFields = ({ candidate, prose }: Fields) => ({ ...candidate, text: prose });

export const comment: DecisionKind<typeof commentFields, { candidate: string; requirement?: string; id: string }> = {
  fields: commentFields,
  check(state, request) {
    const candidate = candidateSeen(state, request);
    return { candidate: candidate.id, requirement: requirementOf(candidate), id: crypto.randomUUID() };
  },
  subjects: ({ id }) => [`comment ${id}`],
  apply: (review, { number, candidate, text, by, at }) =>
    review.stateOf(comments).push({ number, candidate, text, by, at }),
  describe: (decision) => `Commented on ${labelOf(decision)}: ${decision.text}`,
};
