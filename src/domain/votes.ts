import type { Run } from "./statement.js";

export const YES = 1;
export const NO = 0;
export const MISSING = -1;

export const VALID = 1;
export const HALLUCINATED = 0;
export const UNLABELLED = -1;
/** A label for a row that fusion is to score, and learn nothing from. */
export const IGNORED = -2;

/** Candidates by runs: the one input of every fusion method and of the evaluation. */
export interface VoteTable {
  candidates: string[];
  /** Each candidate's control, where known. */
  controls?: string[];
  runs: Run[];
  /** Row-major: run `r` on candidate `u` is at `u * runs.length + r`. YES, NO or MISSING. */
  votes: Int8Array;
  /** Per candidate: VALID, HALLUCINATED or UNLABELLED. */
  labels: Int8Array;
  /** Whether every candidate is known to have been read. Duplicates then have no label all the same. */
  allRead?: boolean;
  /** Per candidate: the log-odds that verdicts and offline checks add to those of the votes. 0 is none. */
  evidence?: Float64Array;
}
