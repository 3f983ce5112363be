import { type VoteTable, YES } from "../../domain/votes.js";
import { discovery, type ModelYield } from "../../evaluation/discovery.js";
import { isUnread } from "../../review/candidate.js";
import { candidateNamed, followsChange, type State } from "../../review/state.js";
import { ratio } from "../../stats/descriptive.js";
import type { QueueItem } from "../queue.js";
import { voteTableOf } from "../votes.js";
import { recallOf, type Tail, toReview } from "./tail.js";

/** What the runs have given, and what more would. */
export interface Outlook {
  /** Requirements that no run has proposed. Null with one run, and while too little of the queue is read to tell. */
  unproposed: {
    /** Chao2's estimate, which errs low. */
    atLeast: number;
    /** New ones to expect from one more run. */
    nextRun: number;
    models: Record<string, ModelYield>;
  } | null;
  /** The run that drafted most of the accepted requirements, and how many that other runs drafted it lacks. */
  bestRun: { run: string; found: number; missed: number } | null;
}

/** What only one run drafted lies at the tail, and the estimate rests on that, so most must have been found. */
const LEAST_RECALL = 2 / 3;

/** The votes on these candidates, where a run that drafted a duplicate drafted its original. */
function pooledVotes(state: State, items: QueueItem[]) {
  const pooled = items.map(({ id }) => {
    const candidate = candidateNamed(state, id);
    const repeats = candidate.duplicates.flatMap((duplicate) => state.review.find(duplicate.id)?.statements ?? []);
    return { ...candidate, statements: [...candidate.statements, ...repeats] };
  });
  return voteTableOf(state, pooled);
}

/** A run for gaps saw the list and was told not to repeat it, so its disagreeing with the others tells nothing. */
function withoutGapRuns(table: VoteTable): VoteTable {
  const isKept = table.runs.map(({ viewpoint }) => viewpoint !== "gaps");
  return {
    ...table,
    runs: table.runs.filter((_, column) => isKept[column]),
    votes: table.votes.filter((_, at) => isKept[at % isKept.length]),
  };
}

function bestRunOf(state: State, accepted: QueueItem[]): Outlook["bestRun"] {
  const table = pooledVotes(state, accepted);
  const { runs, votes } = table;
  const [best] = runs
    .map(({ id }, column) => ({
      run: id,
      found: accepted.filter((_, row) => votes[row * runs.length + column] === YES).length,
    }))
    .sort((a, b) => b.found - a.found);
  return best?.found ? { ...best, missed: discovery(table).found - best.found } : null;
}

/** Each unread candidate counts for an equal part of what the queue likely still holds. */
function unproposedOf(state: State, items: QueueItem[], { found, unread, remaining }: Tail): Outlook["unproposed"] {
  if (!remaining || found === 0 || recallOf(found, remaining.likely) < LEAST_RECALL) return null;
  const chances = items.map((item) => (isUnread(item) ? ratio(remaining.likely, unread) : 1));
  const table = pooledVotes(state, items);
  const { estimatedTotal, nextRun, models } = discovery(withoutGapRuns(table), chances);
  if (estimatedTotal === null) return null;
  const missing = Math.max(0, estimatedTotal - discovery(table, chances).found);
  // With two or three runs Good–Turing can exceed Chao2, and one run cannot add more than there is to find.
  return {
    atLeast: Math.round(missing),
    nextRun: Math.min(nextRun, missing),
    models,
  };
}

export function outlookOf(state: State, queue: QueueItem[], tail: Tail): Outlook {
  // The earlier runs could not have found what a change brought.
  const items = toReview(queue).filter(({ id }) => !followsChange(state, candidateNamed(state, id)));
  const accepted = items.filter(({ status }) => status === "accepted");
  return {
    unproposed: unproposedOf(state, [...accepted, ...items.filter(isUnread)], tail),
    bestRun: bestRunOf(state, accepted),
  };
}
