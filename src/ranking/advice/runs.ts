import { groupBy, unique } from "../../domain/collections.js";
import { discovery, type ModelYield } from "../../evaluation/discovery.js";
import type { Votes } from "../../fusion/count.js";
import { isUnread } from "../../review/candidate.js";
import { candidateNamed, followsChange, type State } from "../../review/state.js";
import { ratio, sum } from "../../stats/descriptive.js";
import type { QueueItem } from "../queue.js";
import { type Ballot, countBallots, type Poll, pollOf } from "../votes.js";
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
function pooledBallots(state: State, items: QueueItem[]): Ballot[] {
  const { ballotOf } = pollOf(state);
  return items.map(({ id }) => {
    const candidate = candidateNamed(state, id);
    const ballot = ballotOf(candidate);
    if (candidate.duplicates.length === 0) return ballot;
    const duplicates = candidate.duplicates.flatMap((duplicate) => state.review.find(duplicate.id) ?? []);
    return { ...ballot, yes: unique([ballot, ...duplicates.map(ballotOf)].flatMap(({ yes }) => yes)) };
  });
}

function bestRunOf(state: State, accepted: QueueItem[]): Outlook["bestRun"] {
  const drafted = pooledBallots(state, accepted).filter(({ yes }) => yes.length > 0);
  const byColumn = groupBy(
    drafted.flatMap(({ yes }) => yes),
    Number,
  );
  const [best] = pollOf(state)
    .runs.map(({ id }, column) => ({ run: id, found: byColumn.get(column)?.length ?? 0 }))
    .sort((a, b) => b.found - a.found);
  return best?.found ? { ...best, missed: drafted.length - best.found } : null;
}

/** A run for gaps saw the list and was told not to repeat it, so its disagreeing with the others tells nothing. */
function withoutGapRuns({ runs }: Poll, ballots: Ballot[]): Votes {
  const kept = [...runs.keys()].filter((column) => runs[column]?.viewpoint !== "gaps");
  return {
    runs: kept.flatMap((column) => runs[column] ?? []),
    labels: new Int8Array(ballots.length),
    count: (columns) =>
      countBallots(
        ballots,
        columns.flatMap((column) => kept[column] ?? []),
      ),
  };
}

/** Each unread candidate counts for an equal part of what the queue likely still holds. */
function unproposedOf(state: State, items: QueueItem[], { found, unread, remaining }: Tail): Outlook["unproposed"] {
  if (!remaining || found === 0 || recallOf(found, remaining.likely) < LEAST_RECALL) return null;
  const chances = items.map((item) => (isUnread(item) ? ratio(remaining.likely, unread) : 1));
  const ballots = pooledBallots(state, items);
  const { estimatedTotal, nextRun, models } = discovery(withoutGapRuns(pollOf(state), ballots), chances);
  if (estimatedTotal === null) return null;
  const proposed = sum(chances.filter((_, row) => ballots[row]?.yes.length));
  const missing = Math.max(0, estimatedTotal - proposed);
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
