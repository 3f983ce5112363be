import type { Group } from "../domain/candidate.js";
import type { Statement } from "../domain/statement.js";
import { contentWords, wordsIn } from "../text/words.js";
import { mergeByText } from "./text-merger.js";

export interface Span {
  start: number;
  end: number;
}

/** The spans of `text` that the wording lacks. Empty unless the text is a variant. */
export function addedWords(wording: string, text: string): Span[] {
  const known = new Set(contentWords(wording));
  const words = wordsIn(text);
  const added = words.filter((word) => !known.has(word.stem));
  return added.length * 2 > words.length ? added.map(({ start, end }) => ({ start, end })) : [];
}

/** The variants that an accepted wording lacks, gathered into few groups. */
export function leftovers(wording: string, members: Statement[]): Group[] {
  return mergeByText({ statements: members.filter(({ text }) => addedWords(wording, text).length > 0), settled: [] });
}
