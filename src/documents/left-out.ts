import { groupBy, unique } from "../domain/collections.js";
import { formatList } from "../domain/wording.js";

/** A file or an image that is not read. */
export interface Skipped {
  name: string;
  /** Completes "It is …". */
  reason: string;
}

/** A folder of source code has thousands. */
const MOST_NAMES = 100;

export const skippedSentences = (skipped: Skipped[]): string[] =>
  Array.from(
    groupBy(skipped, ({ reason }) => reason),
    ([reason, some]) => `Left out (${reason}): ${formatList(unique(some.map(({ name }) => name)), MOST_NAMES)}.`,
  );
