import type { Status } from "../../domain/candidate.js";
import { unique } from "../../domain/collections.js";
import { ReqfuseError } from "../../domain/errors.js";
import { notExcluded } from "../applicability.js";
import { type Basis, controlTexts } from "../basis.js";
import { type Candidate, isUnread, requirementOf, type Scope } from "../candidate.js";
import type { Fields } from "../decision-fields.js";
import { candidateSeen, type DecisionKind, type OnCandidate, recordOf } from "../decision-kind.js";
import { labelOf, olderFirst } from "../ids.js";
import { candidateNamed } from "../state.js";
import { addDuplicates } from "../status.js";
import { mergedTraces } from "../traces.js";
import { spinOff, unreadVariants, variantIds, variantsLeft, type WithVariants } from "../variants.js";
import { scopeOf, type WordingSources } from "../wording.js";

const fields = ({ candidate, id, dismissed }: Fields) => ({ ...candidate, other: id, dismissed });

export interface MergeFindings extends OnCandidate, WithVariants {
  other: string;
  /** The older id, which survives. */
  survivor: string;
  /** The one whose wording and status the result has, and the other. */
  kept: OnCandidate;
  absorbed: OnCandidate;
  /** The requirement that ceases to be, when both were accepted. */
  retired?: string;
  /** Set if a risk was accepted on the one whose wording goes. */
  endsRisk?: true;
  /** What the result takes from either. */
  scope: Scope;
  carried: Pick<Candidate, "priority" | "owner" | "implementation">;
  /** The controls that a requirement gains. */
  controls: Basis["controls"];
  dismissed?: string[];
}

const PRECEDENCE: Record<Status, number> = {
  accepted: 0,
  open: 1,
  deferred: 1,
  rejected: 2,
  duplicate: 2,
  "risk-accepted": 2,
};

/** Acceptance wins over no decision, and that over rejection, so that merging never discards either's claim. */
export function mergeOf(state: WordingSources, candidate: Candidate, other: Candidate) {
  const [older, younger] = olderFirst(candidate, other) > 0 ? [other, candidate] : [candidate, other];
  const gap =
    PRECEDENCE[younger.status] - PRECEDENCE[older.status] || Number(!!older.worded) - Number(!!younger.worded);
  const [kept, absorbed] = gap < 0 ? [younger, older] : [older, younger];
  const [ours, theirs] = [scopeOf(state, kept), scopeOf(state, absorbed)];
  const findings: MergeFindings = {
    ...recordOf(state, candidate),
    other: other.id,
    survivor: older.id,
    kept: recordOf(state, kept),
    absorbed: recordOf(state, absorbed),
    retired: requirementOf(absorbed),
    ...(absorbed.risk && { endsRisk: true }),
    scope: {
      controls: unique([...ours.controls, ...theirs.controls]),
      elements: unique([...ours.elements, ...theirs.elements]),
      threats: unique([...ours.threats, ...theirs.threats]),
      severity: ours.severity ?? theirs.severity,
    },
    carried: { priority: kept.priority ?? absorbed.priority, owner: kept.owner ?? absorbed.owner },
    controls: {},
    variants: [],
  };
  return { kept, absorbed, findings };
}

export const merge: DecisionKind<typeof fields, MergeFindings> = {
  fields,
  check(state, request) {
    const [candidate, other] = [candidateSeen(state, request), candidateNamed(state, request.other)];
    if (other === candidate) throw new ReqfuseError(`${candidate.id} and ${request.other} are the same candidate.`);
    const duplicate = [candidate, other].find(({ status }) => status === "duplicate");
    if (duplicate) throw new ReqfuseError(`${duplicate.id} is marked as a duplicate. Reopen it before you merge it.`);
    const { kept, absorbed, findings } = mergeOf(state, candidate, other);
    if (isUnread(kept)) return findings;
    // Whoever merges has read both wordings, but not the statements behind them.
    const dismissed = request.dismissed?.filter((id) => !kept.statements.includes(id));
    return {
      ...findings,
      controls: controlTexts(state, notExcluded(state, findings.scope.controls)),
      variants: unreadVariants(state, absorbed, { dismissed, text: kept.text }),
      dismissed: absorbed.statements,
    };
  },
  subjects: (decision) => [decision.candidate, decision.other, ...variantIds(decision)],
  apply(review, decision) {
    const [kept, absorbed] = [review.find(decision.kept.candidate), review.find(decision.absorbed.candidate)];
    if (!kept || !absorbed) return;
    const [survivor, gone] = kept.id === decision.survivor ? [kept, absorbed] : [absorbed, kept];
    const { basis } = kept;
    const merged: Candidate = {
      ...kept,
      ...decision.carried,
      prioritySet: kept.priority ? kept.prioritySet : absorbed.prioritySet,
      id: survivor.id,
      key: survivor.key,
      control: survivor.control,
      statements: unique([...kept.statements, ...absorbed.statements]),
      settled: { ...kept.settled, ...decision.scope },
      basis: basis && { ...basis, controls: { ...decision.controls, ...basis.controls } },
      reference: kept.reference ?? absorbed.reference,
      source: kept.source ?? absorbed.source,
      traces: mergedTraces(kept, absorbed),
      neighbour: review.find(kept.neighbour ?? "") === absorbed ? undefined : kept.neighbour,
      spunOff: kept.spunOff && absorbed.spunOff,
      notes: [...survivor.notes, ...gone.notes],
      accountedFor: [...kept.accountedFor, ...absorbed.accountedFor],
      duplicates: [],
    };
    review.candidates.delete(gone.id);
    review.candidates.set(merged.id, merged);
    review.aliases.set(gone.id, merged.id);
    addDuplicates(review, merged, [...survivor.duplicates, ...gone.duplicates]);
    spinOff(review, merged, decision);
  },
  describe(decision) {
    const retired = decision.retired ? `; ${decision.retired} and its wording are retired` : "";
    const renamed = decision.survivor === decision.kept.candidate ? "" : `, as ${decision.survivor}`;
    return `Merged ${labelOf(decision.absorbed)} into ${labelOf(decision.kept)}${renamed}${retired}${decision.endsRisk ? "; the risk on the first is no longer accepted" : ""}${variantsLeft(decision)}`;
  },
};
