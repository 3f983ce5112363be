/** Keys that follow one another with no longer pause than this are one burst of typing. */
const PAUSE_MS = 500;

let last = { key: "", at: 0, writing: false };

/**
 * Whether a key is part of words that were typed outside any field: it follows a character that is no command, or it
 * goes on from a digit that a dialog took for a choice, as in "3 admins". A key whose default is prevented is such a digit.
 */
export function isWriting({ key, timeStamp, defaultPrevented }: KeyboardEvent, isCommand: boolean): boolean {
  if (key.length > 1) return false;
  const before = timeStamp - last.at < PAUSE_MS ? last : undefined;
  const afterChoice = before?.key === "choice" && /[\d ]/.test(key);
  const writing = !defaultPrevented && Boolean(before?.writing || afterChoice || (!isCommand && key !== " "));
  // Pressing one command again and again is no word, so it does not prolong the burst.
  if (!(writing && isCommand && key === before?.key))
    last = { key: defaultPrevented ? "choice" : key, at: timeStamp, writing };
  return writing;
}
