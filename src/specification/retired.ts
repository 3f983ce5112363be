import type { Baseline } from "../domain/baseline.js";
import type { Wording } from "../domain/decision.js";
import type { RetiredRequirement } from "../domain/specification.js";
import { requirementOf } from "../review/candidate.js";
import { type Decision, kindOf } from "../review/decision.js";
import { byRequirementId } from "../review/ids.js";
import { linkedIssues } from "../review/issues.js";
import type { Review } from "../review/review.js";

/** How a decision ends a requirement. */
interface Ending extends Pick<RetiredRequirement, "id" | "reason" | "replacedBy"> {
  wording: Wording;
}

/** Only `retire` has a reason that was written for the document. */
function endingBy(decision: Decision): Ending | undefined {
  if (decision.kind === "merge") {
    const { retired: id, kept, absorbed } = decision;
    const replacedBy = kept.requirement ?? null;
    return id ? { id, wording: absorbed.wording, reason: `Merged into ${replacedBy}.`, replacedBy } : undefined;
  }
  const { status = "accepted" } = kindOf(decision);
  if (status === "accepted" || !("requirement" in decision) || !decision.requirement || !("wording" in decision))
    return undefined;
  const ending = { id: decision.requirement, wording: decision.wording, replacedBy: null };
  if (decision.kind === "retire") return { ...ending, reason: decision.reason };
  if (decision.kind !== "duplicate-of")
    return { ...ending, reason: status === "rejected" ? "Rejected on review." : "Returned to review." };
  const replacedBy = decision.original.requirement ?? null;
  return { ...ending, reason: `A duplicate of ${replacedBy ?? "a candidate"}.`, replacedBy };
}

/**
 * The requirements that have ceased to be, by id. An acceptance that was undone before any baseline or tracker held it
 * was a mistake, and is not listed.
 */
export function retiredRequirements(review: Review, baselines: Pick<Baseline, "revision">[]): RetiredRequirement[] {
  const keys = new Map<string, string>();
  const endings = new Map<string, Ending & Pick<Decision, "by" | "at">>();
  for (const decision of review.log) {
    const { by, at, number } = decision;
    if ("requirementKey" in decision) keys.set(decision.requirement, decision.requirementKey);
    const ending = review.stands(decision) && endingBy(decision);
    if (ending) endings.set(ending.id, { ...ending, by, at });
    const undone = decision.kind === "undo" ? review.numbered(decision.decision) : undefined;
    if (!undone || !("requirementKey" in undone) || review.stands(undone)) continue;
    const wasFrozen = baselines.some(({ revision }) => undone.number <= revision && revision < number);
    if (wasFrozen || linkedIssues(review).has(undone.requirement)) {
      const { requirement: id, wording } = undone;
      endings.set(id, { id, wording, reason: "Its acceptance was undone.", replacedBy: null, by, at });
    }
  }
  const isLive = (id: string): boolean => {
    const candidate = review.find(id);
    return candidate !== undefined && requirementOf(candidate) === id;
  };
  return [...endings.values()]
    .filter(({ id }) => !isLive(id))
    .map(({ id, wording, ...ending }) => ({ id, key: keys.get(id) ?? "", ...wording, ...ending }))
    .sort((a, b) => byRequirementId(a.id, b.id));
}
