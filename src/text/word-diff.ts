import { diffArrays } from "diff/lib/diff/array.js";
import type { DiffPart } from "../domain/specification-diff.js";

export type { DiffPart };

/** A character of a script without spaces, a word or number (with the digits of "REQ-001" or "1.2"), a run of spaces, or any other sign. */
const TOKEN =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{M}\p{N}])+(?:[-.]\p{N}+)*|\s+|./gsu;

/** Past this many edits two texts have too little in common for a diff to help, and finding one takes quadratic time. */
const MOST_EDITS = 1000;

/** The pieces of a text, which join to give it again. */
export const tokensOf = (text: string): string[] => text.match(TOKEN) ?? [];

/** Word by word, in any language. Without its added parts it reads as `before`, and without its removed ones as `after`. */
export function wordDiff(before: string, after: string): DiffPart[] {
  const changes = diffArrays(tokensOf(before), tokensOf(after), { maxEditLength: MOST_EDITS }) ?? [
    { value: [before], added: false, removed: true },
    { value: [after], added: true, removed: false },
  ];
  const parts: DiffPart[] = [];
  let [removed, added] = ["", ""];
  const flush = (): void => {
    if (removed) parts.push({ text: removed, change: "removed" });
    if (added) parts.push({ text: added, change: "added" });
    [removed, added] = ["", ""];
  };
  changes.forEach((change, index) => {
    const text = change.value.join("");
    // The space between two changed words belongs to the change, or a reworded phrase would be split into many tiny
    // changes.
    const bridges = !change.added && !change.removed && !text.trim() && index > 0 && index < changes.length - 1;
    if (change.removed || bridges) removed += text;
    if (change.added || bridges) added += text;
    if (change.added || change.removed || bridges) return;
    flush();
    parts.push({ text, change: "same" });
  });
  flush();
  return parts;
}
