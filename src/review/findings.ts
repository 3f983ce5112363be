import type { Versions } from "../documents/versions.js";
import type { Assessment, Finding } from "../domain/assessment.js";
import { byId, groupBy } from "../domain/collections.js";
import type { Requirement } from "../domain/specification.js";
import { type Candidate, isUnread } from "./candidate.js";
import type { State } from "./state.js";

type Dated = Finding & Omit<Assessment, "findings">;

const INDEXES = new WeakMap<Assessment[], { versions: Versions; index: Map<string, Dated[]> }>();

/** Findings about a change are ignored while that change is reverted. */
function findingsOn({ assessments, review, versions }: State, id: string): Dated[] {
  if (assessments.length === 0) return [];
  const known = INDEXES.get(assessments);
  if (known?.versions === versions) return known.index.get(id) ?? [];
  const index = groupBy(
    assessments
      .filter(({ findings, from, to }) => findings.length > 0 && !versions.isReverted(from, to))
      .flatMap(({ findings, ...assessment }) => findings.map((one) => ({ ...one, ...assessment }))),
    ({ candidate }) => review.find(candidate)?.id ?? candidate,
  );
  INDEXES.set(assessments, { versions, index });
  return index.get(id) ?? [];
}

/** The decision by which a person last accepted or confirmed it. */
const lastSigned = ({ review }: State, { id }: Candidate) =>
  review.history
    .get(id)
    ?.findLast(
      (decision) =>
        (decision.kind === "accept" || decision.kind === "confirm") &&
        decision.candidate === id &&
        review.stands(decision),
    );

/** What changes to the description have raised about a candidate, and nobody has answered. Oldest first. */
export function openFindings(state: State, candidate: Candidate): Dated[] {
  const findings = findingsOn(state, candidate.id);
  if (findings.length === 0 || isUnread(candidate)) return findings.filter(({ text }) => text === candidate.text);
  if (candidate.status !== "accepted") return [];
  const signed = lastSigned(state, candidate);
  return findings.filter(({ revision }) => revision >= (signed?.number ?? 0));
}

/**
 * A contradiction that a person answered by keeping the requirement. It ends when the requirement is reworded, or when
 * a model reads a later change to the passages that brought it, and does not name it again.
 */
export function keptConflict(state: State, candidate: Candidate): Requirement["conflict"] {
  const { assessments, versions } = state;
  const finding = findingsOn(state, candidate.id).findLast(({ contradiction }) => contradiction);
  const signed = finding && lastSigned(state, candidate);
  if (!finding?.contradiction || finding.text !== candidate.text || !signed || signed.number <= finding.revision)
    return undefined;
  const earlier = byId(versions.passagesOf(finding.from));
  const brought = byId(versions.passagesOf(finding.to).filter(({ id }) => !earlier.has(id)));
  const later = assessments.slice(assessments.findLastIndex(({ to }) => to === finding.to) + 1);
  const isRevised = later.some(({ replaced }) => replaced.some((id) => brought.has(id)));
  return isRevised
    ? undefined
    : { text: finding.contradiction, keptBy: signed.by, reason: signed.kind === "confirm" ? signed.reason : undefined };
}

/** Whether a finding asks anything of the analyst. */
export const raisesDoubt = ({ action, contradiction }: Finding): boolean =>
  action !== "keep" || contradiction !== undefined;

export const describeFinding = ({ action, contradiction, reason }: Finding): string =>
  contradiction
    ? `The description now contradicts it: ${contradiction}`
    : `A model proposes to ${action} it, since the description changed: ${reason}`;
