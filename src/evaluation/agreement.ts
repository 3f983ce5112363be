import { groupBy } from "../domain/collections.js";
import type { Run } from "../domain/statement.js";
import { MISSING } from "../domain/votes.js";
import { type Bits, bitsInBoth, bitsWhere, countInBoth } from "../stats/bits.js";
import { mean } from "../stats/descriptive.js";
import type { Study } from "./study.js";

/** Mean Jaccard similarity over pairs of runs. Null where no pair has anything to compare. */
export interface Similarity {
  all: number | null;
  /** With hallucinated candidates left out. */
  valid: number | null;
}

export interface Agreement {
  /** Only those that have more than one run. */
  withinConfiguration: Record<string, Similarity>;
  withinModel: Record<string, Similarity>;
  betweenModels: Similarity;
}

interface Drafts extends Run {
  drafted: Bits;
  valid: Bits;
  cast: Bits;
}

type Pair = [Drafts, Drafts];

/** Over the candidates on which both runs voted. Nothing, if neither drafted any of those. */
function jaccard([a, b]: Pair, of: "drafted" | "valid"): number[] {
  const both = countInBoth(a[of], b[of]);
  const either = countInBoth(a[of], b.cast) + countInBoth(b[of], a.cast) - both;
  return either === 0 ? [] : [both / either];
}

function similarityOf(pairs: Pair[]): Similarity {
  const meanOf = (of: "drafted" | "valid"): number | null => {
    const values = pairs.flatMap((pair) => jaccard(pair, of));
    return values.length === 0 ? null : mean(values);
  };
  return { all: meanOf("drafted"), valid: meanOf("valid") };
}

export function agreementOf({ table: { runs, votes, labels }, drafted, sample }: Study): Agreement {
  const drafts = runs.map((run, column): Drafts => {
    const own = drafted[column] ?? new Int32Array();
    const cast = bitsWhere(labels.length, (row) => votes[row * runs.length + column] !== MISSING);
    return { ...run, drafted: own, valid: bitsInBoth(own, sample.validRows), cast };
  });
  const pairs = drafts.flatMap((a, at) => drafts.slice(at + 1).map((b): Pair => [a, b]));
  const within = (field: keyof Run): Record<string, Similarity> => {
    const groups = groupBy(
      pairs.filter(([a, b]) => a[field] === b[field]),
      ([a]) => a[field],
    );
    return Object.fromEntries([...groups.keys()].sort().map((name) => [name, similarityOf(groups.get(name) ?? [])]));
  };
  return {
    withinConfiguration: within("configuration"),
    withinModel: within("model"),
    betweenModels: similarityOf(pairs.filter(([a, b]) => a.model !== b.model)),
  };
}
