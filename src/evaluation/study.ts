import { groupBy, memoize } from "../domain/collections.js";
import { VALID, type VoteTable } from "../domain/votes.js";
import { votesIn } from "../fusion/count.js";
import type { Fit, FusionMethod } from "../fusion/method.js";
import { scorePatterns } from "../fusion/score.js";
import { type Tally, tallyVotes, type VoterField } from "../fusion/tally.js";
import type { Bits } from "../stats/bits.js";
import { type Blocks, blocksOfPatterns, type Counts } from "./blocks.js";
import { type Costs, type Summary, summarise, youdenWeightOf } from "./depths.js";
import { draftedBy, type Sample, wholeSample } from "./singles.js";

/** A method, fitted on the whole table. */
export interface Entrant {
  method: FusionMethod;
  tally: Tally;
  fit: Fit;
  /** Per pattern. */
  scores: Float64Array;
  blocks: Blocks;
  summary: Summary;
}

/** What every part of the protocol starts from. Each candidate of its table is labelled. */
export interface Study {
  table: VoteTable;
  sample: Sample;
  drafted: Bits[];
  costs: Costs;
  /** The rows of each control. Empty when the controls are unknown. */
  controls: Int32Array[];
  /** Uniform, against which the others are measured. */
  baseline: Entrant;
  challengers: Entrant[];
}

/** Methods that pool candidates alike share one tally. */
export function talliesOf(table: VoteTable): (method: FusionMethod) => Tally {
  const tallyBy = (votesOnly: boolean) =>
    memoize((voters: VoterField) => tallyVotes(votesIn(table), { voters, votesOnly }));
  const [ofVotes, withEvidence] = [tallyBy(true), tallyBy(false)];
  return ({ voters = "model", votesOnly }) => (votesOnly || !table.evidence ? ofVotes : withEvidence)(voters);
}

/** Fits on the counted candidates alone, hiding their labels from a method that is not supervised. */
export function fitOn(method: FusionMethod, tally: Tally, { valid, hallucinated }: Counts): Fit {
  if (method.supervised) return method.fit({ ...tally, valid, hallucinated });
  const unlabelled = valid.map((count, pattern) => count + (hallucinated[pattern] ?? 0));
  const none = tally.unlabelled;
  return method.fit({ ...tally, valid: none, hallucinated: none, unlabelled });
}

/** Counts the given rows, and the rest, per pattern. */
export function split(tally: Tally, labels: Int8Array, rows: Int32Array): { chosen: Counts; rest: Counts } {
  const valid = new Int32Array(tally.patterns);
  const hallucinated = new Int32Array(tally.patterns);
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at] ?? 0;
    const pattern = tally.patternOf[row] ?? 0;
    const hit = Number(labels[row] === VALID);
    valid[pattern] = (valid[pattern] ?? 0) + hit;
    hallucinated[pattern] = (hallucinated[pattern] ?? 0) + 1 - hit;
  }
  const rest = { valid: tally.valid.slice(), hallucinated: tally.hallucinated.slice() };
  for (let pattern = 0; pattern < tally.patterns; pattern++) {
    rest.valid[pattern] = (rest.valid[pattern] ?? 0) - (valid[pattern] ?? 0);
    rest.hallucinated[pattern] = (rest.hallucinated[pattern] ?? 0) - (hallucinated[pattern] ?? 0);
  }
  return { chosen: { valid, hallucinated }, rest };
}

export function studyOf(
  table: VoteTable,
  options: { baseline: FusionMethod; challengers: FusionMethod[]; beta: number; costRatio: number },
): Study {
  const sample = wholeSample(table);
  const costs = { beta: options.beta, youdenWeight: youdenWeightOf(sample, options.costRatio) };
  const tallyFor = talliesOf(table);
  const enter = (method: FusionMethod): Entrant => {
    const tally = tallyFor(method);
    const fit = fitOn(method, tally, tally);
    const scores = scorePatterns(tally, fit);
    const blocks = blocksOfPatterns(scores, tally);
    return { method, tally, fit, scores, blocks, summary: summarise(blocks, costs) };
  };
  const { controls = [] } = table;
  return {
    table,
    sample,
    drafted: draftedBy(table),
    costs,
    controls: Array.from(groupBy(controls.keys(), (row) => controls[row]).values(), (rows) => new Int32Array(rows)),
    baseline: enter(options.baseline),
    challengers: options.challengers.map(enter),
  };
}

export const entrantsOf = ({ baseline, challengers }: Study): Entrant[] => [baseline, ...challengers];

export const perEntrant = <Value>(entrants: Entrant[], valueFor: (entrant: Entrant) => Value): Record<string, Value> =>
  Object.fromEntries(entrants.map((entrant) => [entrant.method.name, valueFor(entrant)]));
