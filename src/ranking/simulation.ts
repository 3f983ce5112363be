import type { FuseOptions } from "../fusion/fuse.js";
import { allExcluded } from "../review/applicability.js";
import { isUnread } from "../review/candidate.js";
import { decide } from "../review/decide.js";
import type { DecisionRequest } from "../review/decision.js";
import { candidateNamed, type State } from "../review/state.js";
import { scopeOf } from "../review/wording.js";
import { Inspector } from "./inspector.js";
import { type QueueItem, type Ranking, rank } from "./queue.js";

/** By statement: the valid requirements that it expresses. A hallucination expresses none. */
export type Judgments = ReadonlyMap<string, readonly string[]>;

/** Ranking after every decision would take time in step with the square of a longer queue. */
const MOST_RANKINGS = 500;

/** Reads a candidate's lead, and decides as a person would. The queue learns of a judgment only through that decision. */
export class SimulatedReviewer {
  readonly #state: State;
  readonly #judgments: Judgments;
  /** The accepted candidate that stands for each requirement found. */
  readonly #found = new Map<string, string>();

  constructor(state: State, judgments: Judgments) {
    this.#state = state;
    this.#judgments = judgments;
    for (const candidate of state.review.candidates.values())
      if (candidate.status === "accepted") this.#requestOn(candidate);
  }

  read(item: Pick<QueueItem, "id" | "lead">): void {
    const author = { by: "simulation", at: new Date(0).toISOString(), batch: item.id };
    decide(this.#state, [this.#requestOn(item)], author);
  }

  /** One read finds at most one requirement, however many its lead bundles. */
  #requestOn({ id: candidate, lead }: Pick<QueueItem, "id" | "lead">): DecisionRequest {
    const requirements = this.#judgments.get(lead ?? "");
    const excluded = allExcluded(this.#state, scopeOf(this.#state, candidateNamed(this.#state, candidate)).controls);
    if (!requirements || excluded) return { kind: "defer", candidate };
    const fresh = requirements.find((requirement) => !this.#found.has(requirement));
    if (fresh !== undefined) {
      this.#found.set(fresh, candidate);
      return { kind: "accept", candidate };
    }
    const other = this.#found.get(requirements[0] ?? "");
    return other === undefined ? { kind: "reject", candidate } : { kind: "duplicate-of", candidate, other };
  }
}

/**
 * Reviews the whole queue from the top, changing the state. Returns the candidates in the order met, each with the score
 * and section that it then had. Those that were decided beforehand come first.
 */
export function simulateReview(state: State, judgments: Judgments, options: FuseOptions): QueueItem[] {
  const inspector = new Inspector(state);
  const reviewer = new SimulatedReviewer(state, judgments);
  const stride = Math.ceil(state.review.candidates.size / MOST_RANKINGS);
  let ranking = rank(state, inspector, options);
  const met = new Map(ranking.items.filter((item) => !isUnread(item)).map((item) => [item.id, item]));
  while (met.size < ranking.items.length) {
    for (const item of ranking.items.filter(({ id }) => !met.has(id)).slice(0, stride)) {
      met.set(item.id, item);
      reviewer.read(item);
    }
    ranking = rank(state, inspector, options);
  }
  return withOutcomes([...met.values()], ranking);
}

function withOutcomes(met: QueueItem[], { items }: Ranking): QueueItem[] {
  const outcomes = new Map(items.map(({ id, status, requirement, related }) => [id, { status, requirement, related }]));
  return met.map((item, index) => ({ ...item, ...outcomes.get(item.id), rank: index + 1 }));
}
