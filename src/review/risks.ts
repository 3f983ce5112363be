import type { AcceptedRisk } from "../domain/specification.js";
import { traceOf } from "./applicability.js";
import { requirementOf } from "./candidate.js";
import type { State } from "./state.js";
import { scopeOf } from "./wording.js";

/** On what a risk was accepted, and by whom. */
export type RiskTerms = Pick<AcceptedRisk, "text" | "reason" | "owner" | "reviewBy" | "by" | "at">;

/** By the threat's id. A candidate holds its own. */
export const threatRisks = (): Map<string, RiskTerms> => new Map();

/** Those in force, earliest review date first. */
export function acceptedRisks(state: State): AcceptedRisk[] {
  const risks: AcceptedRisk[] = [];
  for (const candidate of state.review.candidates.values()) {
    if (!candidate.risk) continue;
    const requirement = requirementOf(candidate);
    risks.push({
      on: requirement ? "requirement" : "candidate",
      id: requirement ?? candidate.id,
      controls: traceOf(state, candidate),
      threats: scopeOf(state, candidate).threats,
      ...candidate.risk,
    });
  }
  for (const [id, terms] of state.review.stateOf(threatRisks))
    risks.push({ on: "threat", id, controls: [], threats: [id], ...terms });
  return risks.sort((a, b) => Date.parse(a.reviewBy) - Date.parse(b.reviewBy) || Date.parse(a.at) - Date.parse(b.at));
}
