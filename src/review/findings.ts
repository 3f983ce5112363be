import type { Versions } from "../documents/versions.js";
import type { Assessment, Finding } from "../domain/assessment.js";
import { groupBy } from "../domain/collections.js";
import { type Candidate, isUnread } from "./candidate.js";
import type { State } from "./state.js";

type Dated = Finding & Pick<Assessment, "revision" | "by" | "summary">;

const INDEXES = new WeakMap<Assessment[], { versions: Versions; index: Map<string, Dated[]> }>();

/** What was found about a change lapses while that change is taken back. */
function findingsOn({ assessments, review, versions }: State, id: string): Dated[] {
  if (assessments.length === 0) return [];
  const known = INDEXES.get(assessments);
  if (known?.versions === versions) return known.index.get(id) ?? [];
  const index = groupBy(
    assessments
      .filter(({ findings, from, to }) => findings.length > 0 && !versions.isReverted(from, to))
      .flatMap(({ findings, revision, by, summary }) => findings.map((one) => ({ ...one, revision, by, summary }))),
    ({ candidate }) => review.find(candidate)?.id ?? candidate,
  );
  INDEXES.set(assessments, { versions, index });
  return index.get(id) ?? [];
}

/** What changes to the description have raised about a candidate, and nobody has answered. Oldest first. */
export function openFindings(state: State, candidate: Candidate): Dated[] {
  const findings = findingsOn(state, candidate.id);
  if (findings.length === 0 || isUnread(candidate)) return findings.filter(({ text }) => text === candidate.text);
  if (candidate.status !== "accepted") return [];
  const { review } = state;
  const signed = review.history
    .get(candidate.id)
    ?.findLast(
      (decision) =>
        (decision.kind === "accept" || decision.kind === "confirm") &&
        decision.candidate === candidate.id &&
        review.stands(decision),
    );
  return findings.filter(({ revision }) => revision >= (signed?.number ?? 0));
}

/** Whether a finding asks anything of the analyst. */
export const raisesDoubt = ({ action, contradiction }: Finding): boolean =>
  action !== "keep" || contradiction !== undefined;

export const describeFinding = ({ action, contradiction, reason }: Finding): string =>
  contradiction
    ? `The description now contradicts it: ${contradiction}`
    : `A model proposes to ${action} it, since the description changed: ${reason}`;
