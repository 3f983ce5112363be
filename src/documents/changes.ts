import { isDeepStrictEqual } from "node:util";
import { byId, groupBy, unique } from "../domain/collections.js";
import type { Passage } from "../domain/description.js";
import { digest } from "../domain/digest.js";
import { oneLine } from "../text/plain-text.js";
import { contentWords } from "../text/words.js";

/** How a description differs from an earlier version of it. */
export interface Revision {
  /** By id, each earlier passage that is gone, with the one that took its place or, if it was removed, null. */
  successors: Map<string, Passage | null>;
  /** New passages that took no other's place. */
  added: Passage[];
}

/** Comparing each passage with every other would be quadratic, so only a few that share its rarest words are tried. */
const SHORTLIST = 24;

type Said = Pick<Passage, "file" | "heading" | "text">;

const sectionOf = ({ file, heading }: Said): string => JSON.stringify([file, oneLine(heading)]);

/** Equal for passages that differ only in whitespace. A passage's file and heading are part of what it says. */
export const passageFingerprint = (passage: Said): string => digest(sectionOf(passage), oneLine(passage.text));

/** The text under each heading, whole, since a change of whitespace may move the cuts between passages. */
function sectionsOf(passages: Passage[]): Map<string, string> {
  const sections = groupBy(passages, sectionOf);
  return new Map(
    Array.from(sections, ([section, parts]) => [section, oneLine(parts.map(({ text }) => text).join(" "))]),
  );
}

/** Undefined if only whitespace differs. Any other change may reverse the meaning, however small it is. */
export function compareVersions(earlier: Passage[], later: Passage[]): Revision | undefined {
  if (isDeepStrictEqual([...sectionsOf(earlier)], [...sectionsOf(later)])) return undefined;
  const [gone, fresh] = [missingFrom(later, earlier), missingFrom(earlier, later)];
  const moved = byId(fresh);
  const successorOf = successorsAmong(fresh);
  const successors = new Map(gone.map((passage) => [passage.id, moved.get(passage.id) ?? successorOf(passage)]));
  const taken = new Set(successors.values());
  return { successors, added: fresh.filter((passage) => !taken.has(passage)) };
}

export function missingFrom(present: Passage[], passages: Passage[]): Passage[] {
  const fingerprints = new Set(present.map(passageFingerprint));
  return passages.filter((passage) => !fingerprints.has(passageFingerprint(passage)));
}

/** Finds the new passage that keeps most of an old one's words, if it keeps half. */
function successorsAmong(fresh: Passage[]): (old: Passage) => Passage | null {
  const entries = fresh.map((passage) => ({ passage, words: new Set(contentWords(passage.text)) }));
  const holders = groupBy(
    entries.flatMap((entry) => Array.from(entry.words, (word) => ({ word, entry }))),
    ({ word }) => word,
  );
  return ({ text }) => {
    const words = unique(contentWords(text));
    const rarestFirst = words.map((word) => holders.get(word) ?? []).sort((a, b) => a.length - b.length);
    const shortlist = unique(rarestFirst.flatMap((some) => some.slice(0, SHORTLIST).map(({ entry }) => entry)));
    const [best] = shortlist
      .slice(0, SHORTLIST)
      .map(({ passage, words: theirs }) => ({ passage, kept: words.filter((word) => theirs.has(word)).length }))
      .sort((a, b) => b.kept - a.kept);
    return best && 2 * best.kept >= words.length ? best.passage : null;
  };
}
