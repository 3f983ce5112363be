import { MISSING, type VoteTable, YES } from "../domain/votes.js";

/** Per candidate that was asked for. */
export interface VoteCounts {
  yes: ArrayLike<number>;
  missing: ArrayLike<number>;
}

/** All that fusion needs of the votes. A project counts them with no table, which would grow as candidates × runs. */
export interface Votes extends Pick<VoteTable, "runs" | "labels" | "evidence"> {
  /** The votes of some runs on some candidates, each given by its index. With no `rows`, on every candidate. */
  count(columns: number[], rows?: Int32Array): VoteCounts;
}

export function votesIn({ runs, votes, labels, evidence }: VoteTable): Votes {
  function count(columns: number[], rows?: Int32Array): VoteCounts {
    const yes = new Int32Array((rows ?? labels).length);
    const missing = new Int32Array(yes.length);
    for (let at = 0; at < yes.length; at++) {
      const start = (rows?.[at] ?? at) * runs.length;
      let [yeses, gaps] = [0, 0];
      for (const column of columns) {
        const vote = votes[start + column];
        yeses += Number(vote === YES);
        gaps += Number(vote === MISSING);
      }
      yes[at] = yeses;
      missing[at] = gaps;
    }
    return { yes, missing };
  }
  return { runs, labels, evidence, count };
}
