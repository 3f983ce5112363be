import { isUnread } from "../../review/candidate.js";
import { accountForControls } from "../../review/coverage.js";
import type { Decision } from "../../review/decision.js";
import type { State } from "../../review/state.js";
import type { Ranking } from "../queue.js";
import { type Outlook, outlookOf } from "./runs.js";
import { onControls, onRuns, onTail } from "./sentences.js";
import { type Tail, tailOf } from "./tail.js";

/** Whether to read on, and whether to draft more. */
export interface Advice extends Tail, Outlook {
  /** The requirements found after 1, 2, … candidates were accepted, rejected or dismissed as duplicates. */
  curve: number[];
  /** The ids of the controls that apply and have nothing accepted. */
  bareControls: string[];
  /** The advice itself, in a few plain sentences. */
  sentences: string[];
}

export function adviceOf(state: State, { items }: Ranking): Advice {
  const tail = tailOf(state, items);
  const outlook = outlookOf(state, items, tail);
  const bareControls = accountForControls(state)
    .filter(({ coverage }) => coverage === "open" || coverage === "failed")
    .map(({ id }) => id);
  const sentences = [...onTail(tail), ...onControls(bareControls, tail), ...onRuns(outlook)];
  return { ...tail, ...outlook, curve: curveOf(state), bareControls, sentences };
}

const READINGS: Decision["kind"][] = ["accept", "reject", "duplicate-of", "accept-risk"];

/** A candidate counts where it was first read, with the status that it has now. */
function curveOf({ review }: State): number[] {
  const readBy = (decision: Decision) =>
    READINGS.includes(decision.kind) && "candidate" in decision ? (review.find(decision.candidate ?? "") ?? []) : [];
  let found = 0;
  return [...new Set(review.log.filter(review.stands).flatMap(readBy))]
    .filter((candidate) => !isUnread(candidate))
    .map(({ status }) => (status === "accepted" ? ++found : found));
}
