import { formatCount, formatList, plural } from "../../domain/wording.js";
import type { Outlook } from "./runs.js";
import { recallOf, type Tail } from "./tail.js";

/** Once the sample is all that is left, it is no shortcut. */
export const isSampleWorthReading = ({ remaining, enough, sample, unread }: Tail): boolean =>
  remaining !== null && !enough && sample.length > 0 && sample.length < unread;

export function onTail(tail: Tail): string[] {
  const { found, unread, remaining, reason, sample, enough } = tail;
  if (!remaining) return [reason ?? ""];
  if (unread === 0) return ["Nothing is left to read for the controls that apply."];
  const { low, high, likely } = remaining;
  const span = `${low < high ? `${formatCount(low)} to ` : ""}${plural(high, "more requirement")}`;
  const share = (left: number): string => `${Math.floor(100 * recallOf(found, left))}%`;
  const sampling = ` Deciding a random sample of ${plural(sample.length, "candidate")} would narrow that range.`;
  return [
    `Reading the ${plural(unread, "unread candidate")} would give ${span} (a 90% range), most likely ${formatCount(likely)}.` +
      (isSampleWorthReading(tail) ? sampling : ""),
    `${enough ? "This is a reasonable point to stop" : "Keep reading"}: you have about ${share(likely)} of the requirements in the queue, and probably at least ${share(high)}.`,
  ];
}

/** Before anything is accepted, that is every control, and not worth saying. */
export const onControls = (bare: string[], { found }: Tail): string[] =>
  bare.length > 0 && found > 0
    ? [`Nothing is accepted for ${formatList(bare)}. Check those controls before you stop.`]
    : [];

export function onRuns({ unproposed, bestRun }: Outlook): string[] {
  const sentences: string[] = [];
  if (unproposed && unproposed.atLeast > 0) {
    sentences.push(
      `About ${plural(unproposed.atLeast, "requirement")} may still be missing, or more. One more run would add about ${formatCount(Math.round(unproposed.nextRun))}.`,
    );
  } else if (unproposed) sentences.push("The runs largely agree, so more runs would add little.");
  if (bestRun && bestRun.missed > 0) {
    const { run, found, missed } = bestRun;
    sentences.push(
      `The best single run, ${run}, would have missed ${formatCount(missed)} of ${plural(found + missed, "accepted requirement")}.`,
    );
  }
  return sentences;
}
