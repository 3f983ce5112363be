import { type Outlook, outlookOf } from "./advice-runs.js";
import { sentencesOf } from "./advice-sentences.js";
import { type Tail, tailOf } from "./advice-tail.js";
import { accountForControls } from "./coverage.js";
import type { Ranking } from "./queue.js";
import type { State } from "./state.js";

/** Whether to read on, and whether to draft more. */
export interface Advice extends Tail, Outlook {
  /** The requirements found after 1, 2, … candidates were accepted, rejected or dismissed as duplicates. */
  curve: number[];
  /** The ids of the controls that apply and have nothing accepted. */
  bareControls: string[];
  /** All of this but the ids, in a few plain sentences. */
  sentences: string[];
}

export function adviceOf(state: State, ranking: Ranking): Advice {
  const figures = {
    ...tailOf(ranking),
    ...outlookOf(ranking),
    curve: curveOf(state),
    bareControls: accountForControls(state)
      .filter(({ coverage }) => coverage === "open" || coverage === "failed")
      .map(({ id }) => id),
  };
  return { ...figures, sentences: sentencesOf(figures) };
}

/** A candidate counts where it was first read, with the status that it has now. */
function curveOf({ review }: State): number[] {
  const read = new Set(
    review.log.flatMap((decision) =>
      review.stands(decision) &&
      (decision.kind === "accept" || decision.kind === "reject" || decision.kind === "duplicate-of")
        ? (review.find(decision.candidate) ?? [])
        : [],
    ),
  );
  let found = 0;
  return [...read]
    .filter(({ status }) => status !== "open" && status !== "deferred")
    .map(({ status }) => (status === "accepted" ? ++found : found));
}
