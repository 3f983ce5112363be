import { groupBy } from "../domain/collections.js";
import type { Run } from "../domain/statement.js";
import { HALLUCINATED, IGNORED, VALID } from "../domain/votes.js";
import { ratio, sum } from "../stats/descriptive.js";
import { denseRanks } from "../stats/ranks.js";
import type { Votes } from "./count.js";

/** The field of a run that names its voter. The runs of one voter are interchangeable. */
export type VoterField = "id" | "model" | "configuration";

/** Which candidates count as alike. */
export interface Pooling {
  /** Which runs share a weight. By default, those of one model. */
  voters?: VoterField;
  /** Leaves the evidence out, which makes for fewer patterns. */
  votesOnly?: boolean;
}

export interface Voter {
  name: string;
  /** Its runs, as columns of the vote table. */
  runs: number[];
}

/** How many candidates of each label show each pattern. */
interface LabelCounts {
  valid: Int32Array;
  hallucinated: Int32Array;
  unlabelled: Int32Array;
}

/**
 * A vote table with like candidates pooled. A pattern is a count of yes and of missing votes per voter, with an amount
 * of evidence. Patterns are far fewer than candidates, and a resample only changes their label counts.
 */
export interface Tally extends LabelCounts {
  /** In order of name, so that nothing depends on the order of the columns. */
  voters: Voter[];
  patterns: number;
  /** Row-major: voter `v` in pattern `p` is at `p * voters.length + v`. */
  yes: Int32Array;
  missing: Int32Array;
  /** No vote is missing. */
  complete: boolean;
  /** Per pattern. */
  evidence: Float64Array;
  /** Per candidate. */
  patternOf: Int32Array;
}

export function votersOf(runs: Run[], field: VoterField): Voter[] {
  const groups = groupBy(runs.keys(), (column) => runs[column]?.[field] ?? "");
  return [...groups.keys()].sort().map((name) => ({ name, runs: groups.get(name) ?? [] }));
}

/** Spells each candidate's pattern as one mixed-radix number, renumbering whenever a double would overflow. */
function patternKeys({ labels, evidence, count }: Votes, voters: Voter[]): Float64Array {
  const keys = new Float64Array(labels.length);
  const renumber = (numbers: Float64Array): number => {
    const { ranks, count } = denseRanks(numbers);
    keys.set(ranks);
    return count;
  };
  let place = evidence ? renumber(evidence) : 1;
  for (const { runs } of voters) {
    const counts = runs.length + 1;
    if (place * counts ** 2 > Number.MAX_SAFE_INTEGER) place = renumber(keys);
    const { yes, missing } = count(runs);
    for (let row = 0; row < keys.length; row++)
      keys[row] = (keys[row] ?? 0) + place * ((yes[row] ?? 0) + counts * (missing[row] ?? 0));
    place *= counts ** 2;
  }
  return keys;
}

export function countLabels(labels: Int8Array, patternOf: Int32Array, patterns: number): LabelCounts {
  const valid = new Int32Array(patterns);
  const hallucinated = new Int32Array(patterns);
  const unlabelled = new Int32Array(patterns);
  for (let row = 0; row < labels.length; row++) {
    if (labels[row] === IGNORED) continue;
    const counts = labels[row] === VALID ? valid : labels[row] === HALLUCINATED ? hallucinated : unlabelled;
    const pattern = patternOf[row] ?? 0;
    counts[pattern] = (counts[pattern] ?? 0) + 1;
  }
  return { valid, hallucinated, unlabelled };
}

export function tallyVotes(whole: Votes, { voters: field = "model", votesOnly }: Pooling = {}): Tally {
  const votes = votesOnly ? { ...whole, evidence: undefined } : whole;
  const voters = votersOf(votes.runs, field);
  // Patterns stand in the order of their keys, so that not even a rounding error depends on the order of the rows.
  const { ranks: patternOf, count: patterns } = denseRanks(patternKeys(votes, voters));
  const examples = new Int32Array(patterns);
  for (let row = 0; row < patternOf.length; row++) examples[patternOf[row] ?? 0] = row;
  const yes = new Int32Array(patterns * voters.length);
  const missing = new Int32Array(yes.length);
  voters.forEach(({ runs }, voter) => {
    const counts = votes.count(runs, examples);
    for (let pattern = 0, cell = voter; pattern < patterns; pattern++, cell += voters.length) {
      yes[cell] = counts.yes[pattern] ?? 0;
      missing[cell] = counts.missing[pattern] ?? 0;
    }
  });
  const evidence = new Float64Array(examples).map((row) => votes.evidence?.[row] ?? 0);
  const labels = countLabels(votes.labels, patternOf, patterns);
  return { voters, patterns, yes, missing, complete: sum(missing) === 0, evidence, patternOf, ...labels };
}

/** Per voter: its yes votes and its cast votes, where each pattern counts `mass` times. */
export function votesOf(tally: Tally, mass: Int32Array | Float64Array): { yes: number; cast: number }[] {
  const width = tally.voters.length;
  const totalsOf = (counts: Int32Array): number[] => {
    const totals: number[] = new Array(width).fill(0);
    for (let pattern = 0; pattern < tally.patterns; pattern++) {
      const times = mass[pattern] ?? 0;
      if (times === 0) continue;
      for (let voter = 0, cell = pattern * width; voter < width; voter++, cell++) {
        totals[voter] = (totals[voter] ?? 0) + times * (counts[cell] ?? 0);
      }
    }
    return totals;
  };
  const yes = totalsOf(tally.yes);
  const missing = tally.complete ? [] : totalsOf(tally.missing);
  const candidates = sum(mass);
  return tally.voters.map(({ runs }, voter) => ({
    yes: yes[voter] ?? 0,
    cast: runs.length * candidates - (missing[voter] ?? 0),
  }));
}

/** The share of cast votes that are yes, whatever the label. 0 when none is cast. */
export function yesShare(tally: Tally): number {
  const { valid, hallucinated, unlabelled } = tally;
  const all = valid.map((count, pattern) => count + (hallucinated[pattern] ?? 0) + (unlabelled[pattern] ?? 0));
  const votes = votesOf(tally, all);
  return ratio(sum(votes.map(({ yes }) => yes)), sum(votes.map(({ cast }) => cast)));
}

/** Spreads a number per pattern over the candidates. */
export function perCandidate({ patternOf }: Tally, values: Float64Array): Float64Array {
  const spread = new Float64Array(patternOf.length);
  for (let row = 0; row < spread.length; row++) spread[row] = values[patternOf[row] ?? 0] ?? 0;
  return spread;
}
