import { adviceOf } from "../../src/ranking/advice/advice.js";
import { Inspector } from "../../src/ranking/inspector.js";
import { rank } from "../../src/ranking/queue.js";
import { SimulatedReviewer } from "../../src/ranking/simulation.js";
import { seededRandom } from "../../src/stats/random.js";
import { caseOfTable, syntheticTable } from "../../test/support/review-case.js";
import { printTable } from "../support/measure.js";

function bestOfTen(work: () => unknown): string {
  const times = Array.from({ length: 10 }, () => {
    const start = performance.now();
    work();
    return performance.now() - start;
  });
  return Math.min(...times).toFixed(1);
}

/** With 24 runs, a verdict on every candidate and a tenth of them decided. */
export function speedTable(): void {
  const rows = [1_200, 11_700].map((candidates) => {
    const random = seededRandom(0);
    const validities = Array.from({ length: candidates }, () => Math.round(100 * random()) / 100);
    const { state, judgments } = caseOfTable(syntheticTable({ candidates, skills: [3, 3, 2, 2, 1, 0] }), {
      validities,
    });
    const inspector = new Inspector(state);
    const ranked = () => rank(state, inspector, {});
    const reviewer = new SimulatedReviewer(state, judgments);
    for (const item of ranked().items.slice(0, state.review.candidates.size / 10)) reviewer.read(item);
    const ranking = ranked();
    const works = [ranked, () => adviceOf(state, ranking)];
    return [ranking.items.length, ...works.map(bestOfTen)];
  });
  printTable("After a decision, in ms", ["candidates", "the whole queue anew", "advice"], rows);
}
