import { rankingAreas } from "../../src/evaluation/areas.js";
import { type FuseOptions, fuse } from "../../src/fusion/fuse.js";
import { evidenceOf } from "../../src/ranking/evidence.js";
import { Inspector } from "../../src/ranking/inspector.js";
import { type QueueItem, rank } from "../../src/ranking/queue.js";
import { simulateReview } from "../../src/ranking/simulation.js";
import { mean } from "../../src/stats/descriptive.js";
import { caseOfTable, type ReviewCase } from "../../test/support/review-case.js";
import { scoreQueue } from "../merging/corpus.js";
import { printTable } from "../support/measure.js";
import { experts, MERGED, seeds, shuffled, someRuns, TABLES, validities } from "./cases.js";

type Order = (review: ReviewCase) => QueueItem[];

const unread =
  (method: FuseOptions["method"]): Order =>
  ({ state }) =>
    rank(state, new Inspector(state), { method }).items;

const simulated =
  (options: FuseOptions): Order =>
  ({ state, judgments }) =>
    simulateReview(state, judgments, options);

const ORDERS: Record<string, Order> = {
  uniform: unread("uniform"),
  "adaptive, unread": unread("adaptive"),
  "naive-bayes, simulated": simulated({ method: "naive-bayes" }),
  "adaptive, simulated": simulated({ method: "adaptive" }),
};

function precisionOf(order: Order, review: ReviewCase): number {
  const labels = Int8Array.from(order(review), ({ lead }) => review.judgments.get(lead ?? "")?.length ?? 0);
  return rankingAreas(
    Float64Array.from(labels, (_, place) => -place),
    labels,
  ).ap;
}

const meanOver = (count: number, figure: (seed: number) => number): string => mean(seeds(count).map(figure)).toFixed(3);

/** The verdicts' power is chosen on the other controls, and each control's candidates are scored with that choice. */
function heldOutPower(evidence: Float64Array): number {
  const { controls = [], labels } = experts;
  const votes = fuse(experts, { method: "uniform" }).scores;
  const rankings = [0, 0.33, 0.67, 1, 1.33, 2].map((scale) =>
    votes.map((share, row) => share * Math.exp(scale * (evidence[row] ?? 0))),
  );
  const heldOut = votes.map((_, row) => {
    const others = (_value: number, other: number): boolean => controls[other] !== controls[row];
    const fits = rankings.map((scores) => rankingAreas(scores.filter(others), labels.filter(others)).ap);
    return rankings[fits.indexOf(Math.max(...fits))]?.[row] ?? 0;
  });
  return rankingAreas(heldOut, labels).ap;
}

export function evidenceTable(): void {
  const critics: Record<string, (seed: number) => number[]> = {
    none: () => [],
    "a large model's": () => validities,
    "the same, shuffled": (seed) => shuffled(validities, seed),
    "the same, reversed": () => validities.map((validity) => 1 - validity),
  };
  const rows = Object.entries(critics).map(([name, critic]) => [
    name,
    ...[unread("adaptive"), simulated({})].map((order) =>
      meanOver(20, (seed) => precisionOf(order, caseOfTable(experts, { seed, validities: critic(seed) }))),
    ),
  ]);
  const evidence = Float64Array.from(validities, (validity) =>
    evidenceOf({ verdicts: [{ by: "", validity, reason: "" }] }),
  );
  rows.push(["a large model's, power chosen on the other controls", heldOutPower(evidence).toFixed(3), ""]);
  printTable("Verdicts, on the experts' candidates: AP", ["verdicts", "unread", "simulated"], rows);
}

/** Weights from a finished review of half the controls, carried to the other half. */
function carryingRow(): string[] {
  const { controls = [] } = experts;
  const half = (seed: number, side: boolean) => {
    const chosen = shuffled([...new Set(controls)], seed).slice(0, 5);
    const rows = [...controls.keys()].filter((row) => chosen.includes(controls[row] ?? "") === side);
    return someRuns(experts, Infinity, seed, rows);
  };
  const figure = (order: (seed: number) => Order) =>
    meanOver(20, (seed) => precisionOf(order(seed), caseOfTable(half(seed, false), { seed })));
  return [
    figure(() => unread("uniform")),
    figure(() => simulated({})),
    figure((seed) => simulated({ method: "adaptive", weights: fuse(half(seed, true)) })),
  ];
}

export function learningTables(): void {
  const orders = Object.values(ORDERS);
  const tables = Object.entries(TABLES).map(([name, make]) => [
    name,
    ...orders.map((order) => meanOver(20, (seed) => precisionOf(order, make(seed)))),
  ]);
  printTable("Learning: AP of the order met", ["", ...Object.keys(ORDERS)], tables);

  const areaOf = (order: Order, review: ReturnType<(typeof MERGED)[string]>): number =>
    scoreQueue(
      order(review).map(({ lead, statements }) => ({ lead: lead ?? "", statements })),
      review.statements,
    ).area;
  const merged = Object.entries(MERGED).map(([name, make]) => [
    name,
    ...orders.map((order) => meanOver(10, (seed) => areaOf(order, make(seed)))),
  ]);
  printTable("Learning on automatic merges: area", ["", ...Object.keys(ORDERS)], merged);
  printTable("Carrying weights: AP", ["uniform", "adaptive", "adaptive, from the other half's"], [carryingRow()]);
}
