import { unique } from "../../src/domain/collections.js";
import { type Advice, adviceOf } from "../../src/ranking/advice/advice.js";
import { Inspector } from "../../src/ranking/inspector.js";
import { rank } from "../../src/ranking/queue.js";
import { SimulatedReviewer } from "../../src/ranking/simulation.js";
import { isUnread } from "../../src/review/candidate.js";
import { mean } from "../../src/stats/descriptive.js";
import { caseOfTable, type ReviewCase } from "../../test/support/review-case.js";
import { printTable } from "../support/measure.js";
import { ai4i4, caseOfCorpus, experts, MERGED, seeds, someRuns, TABLES } from "./cases.js";

const REVIEWS = 30;
/** The advice is consulted after each such share of the candidates. */
const STRIDE = 1 / 20;

/** The advice at each stop of a whole review. From stop `sampling` on, the reviewer first reads the sample. */
function adviceAlong({ state, judgments }: ReviewCase, sampling: number): Advice[] {
  const inspector = new Inspector(state);
  const reviewer = new SimulatedReviewer(state, judgments);
  const ranked = () => rank(state, inspector, {});
  const stride = Math.ceil(STRIDE * state.review.candidates.size);
  const stops: Advice[] = [];
  while (stops.at(-1)?.unread !== 0) {
    for (const item of ranked().items.filter(isUnread).slice(0, stride)) reviewer.read(item);
    if (stops.length >= sampling) {
      const ranking = ranked();
      const { sample } = adviceOf(state, ranking);
      for (const item of ranking.items) if (sample.includes(item.id)) reviewer.read(item);
    }
    stops.push(adviceOf(state, ranked()));
  }
  return stops;
}

const percent = (shares: (number | boolean)[]): string => `${Math.round(100 * mean(shares.map(Number)))}%`;

/** Each range that was given while something was unread, beside what reading on then gave. */
const rangesIn = (stops: Advice[]) =>
  stops.flatMap(({ remaining, unread, found }) =>
    remaining && unread > 0 ? { ...remaining, truth: (stops.at(-1)?.found ?? 0) - found } : [],
  );

function rangeCells(reviews: Advice[][]): string[] {
  const ranges = reviews.flatMap(rangesIn);
  return [
    percent(ranges.map(({ low, high, truth }) => low <= truth && truth <= high)),
    mean(ranges.map(({ low, high }) => high - low)).toFixed(0),
  ];
}

/** What a reviewer has who stops as soon as the advice allows it. */
function stopCells(reviews: Advice[][]): string[] {
  const ends = reviews.map((stops) => {
    const [stop, last] = [stops.find(({ enough }) => enough), stops.at(-1)];
    return {
      read: (stop?.curve.length ?? 0) / (last?.curve.length ?? 0),
      recall: (stop?.found ?? 0) / (last?.found ?? 0),
      held: (last?.found ?? 0) - (stop?.found ?? 0) <= (stop?.remaining?.high ?? 0),
    };
  });
  return [
    percent(ends.map(({ read }) => read)),
    percent(ends.map(({ recall }) => recall)),
    percent(ends.map(({ held }) => held)),
  ];
}

export function stoppingTable(): void {
  const rows = Object.entries({ ...TABLES, ...MERGED }).map(([name, make]) => {
    const sampled = seeds(REVIEWS).map((seed) => adviceAlong(make(seed), 1));
    const unsampled = seeds(REVIEWS).map((seed) => adviceAlong(make(seed), Infinity));
    return [name, ...rangeCells(sampled), ...rangeCells(unsampled), ...stopCells(sampled)];
  });
  const columns = [
    "holds",
    "width",
    "holds, no sample",
    "width, no sample",
    "read at the stop",
    "found",
    "no more left than said",
  ];
  printTable("The stopping range", ["", ...columns], rows);
}

/** The advice when it first allows stopping, beside what the corpus's other runs really add. */
export function moreRunsTable(): void {
  const requirementsIn = ({ judgments }: ReviewCase): number => unique([...judgments.values()].flat()).length;
  const merges: Record<string, (runs: number, seed: number) => ReviewCase> = {
    experts: (runs, seed) => caseOfTable(someRuns(experts, runs, seed), { seed }),
    "text merger": (runs, seed) => caseOfCorpus(ai4i4, seed, { runs }),
  };
  const rows = Object.entries(merges).flatMap(([name, make]) =>
    [3, 6, 12].map((runs) => {
      const draws = seeds(REVIEWS).map((seed) => {
        const { unproposed } = adviceAlong(make(runs, seed), 1).find(({ enough }) => enough) ?? {};
        const [now = 0, next = 0, all = 0] = [runs, runs + 1, Infinity].map((count) =>
          requirementsIn(make(count, seed)),
        );
        return [unproposed?.nextRun ?? 0, next - now, unproposed?.atLeast ?? 0, all - now];
      });
      return [name, runs, ...[0, 1, 2, 3].map((column) => mean(draws.map((draw) => draw[column] ?? 0)).toFixed(1))];
    }),
  );
  const columns = ["next run, said", "next run, real", "unproposed, said", "in the rest of the 24 runs"];
  printTable("What more runs would add", ["merge", "runs", ...columns], rows);
}
