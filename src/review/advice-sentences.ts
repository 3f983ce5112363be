import { grouped, plural, some } from "../domain/wording.js";
import type { Outlook } from "./advice-runs.js";
import type { Tail } from "./advice-tail.js";

export function onTail({ found, unread, remaining, reason, sample, enough }: Tail): string[] {
  if (!remaining) return [reason ?? ""];
  if (unread === 0) return ["Every candidate has been read."];
  const { low, high, likely } = remaining;
  const span = low === high ? grouped(high) : `${grouped(low)} to ${grouped(high)}`;
  const range = `Reading the ${plural(unread, "unread candidate")} would give ${span} more requirement${high === 1 ? "" : "s"} (a 90% range), likely ${grouped(likely)}.`;
  if (enough) {
    const recall = Math.floor((100 * found) / Math.max(1, found + high));
    return [range, `You probably have at least ${recall}% of what the queue holds, so this is a fair point to stop.`];
  }
  const checking = `Deciding a random sample of ${plural(sample.length, "candidate")} would make that surer.`;
  return [range, ["Read on.", ...(sample.length > 0 && sample.length < unread ? [checking] : [])].join(" ")];
}

/** Before anything is accepted, that is every control, and not worth saying. */
export const onControls = (bare: string[], { found }: Tail): string[] =>
  bare.length > 0 && found > 0 ? [`Nothing is accepted for ${some(bare)}: look there before you stop.`] : [];

export function onRuns({ unproposed, bestRun }: Outlook): string[] {
  const sentences: string[] = [];
  if (unproposed && unproposed.atLeast > 0) {
    sentences.push(
      `No run has proposed perhaps ${plural(unproposed.atLeast, "further requirement")}, or more. One more run would add about ${unproposed.nextRun.toFixed(1)}.`,
    );
  } else if (unproposed) sentences.push("The runs agree so well that more would add little.");
  if (bestRun && bestRun.missed > 0) {
    const { run, found, missed } = bestRun;
    sentences.push(
      `The best single run, ${run}, would have missed ${grouped(missed)} of ${plural(found + missed, "accepted requirement")}.`,
    );
  }
  return sentences;
}
