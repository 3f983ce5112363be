import { grouped, plural } from "../domain/wording.js";
import type { Advice } from "./advice.js";

export function sentencesOf({
  unread,
  remaining,
  reason,
  bareControls,
  unproposed,
  bestRun,
}: Omit<Advice, "sentences">): string[] {
  return [
    reason,
    remaining &&
      `The ${plural(unread, "unread candidate")} probably hold ${grouped(remaining.low)} to ${grouped(remaining.high)} more requirements.`,
    bareControls.length > 0 && `Nothing is accepted for ${plural(bareControls.length, "control")}.`,
    unproposed &&
      `No run has proposed perhaps ${grouped(unproposed.atLeast)} more; one more run would add about ${unproposed.nextRun.toFixed(1)}.`,
    bestRun && `The best single run would have missed ${plural(bestRun.missed, "accepted requirement")}.`,
  ].filter((sentence) => typeof sentence === "string");
}
