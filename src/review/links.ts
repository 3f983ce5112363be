import { BLANK, blankName, fillBlanks, type Parameters, parameterNamed, placesOf } from "../domain/blanks.js";
import { unique } from "../domain/collections.js";
import { tokensOf } from "../text/word-diff.js";

interface Place {
  start: number;
  end: number;
}

interface Link extends Place {
  blank: string;
  value: string;
}

/** How many characters on each side of a value tell it from the same value elsewhere. */
const CONTEXT = 60;

/**
 * Turns an edit of a filled-in text back into a template: each link is kept wherever its value survives.
 * `dropped` names the parameters whose values do not.
 */
export function keepLinks(
  edited: string,
  template: string,
  parameters: Parameters,
): { template: string; dropped: string[] } {
  const before = fillBlanks(template, parameters);
  const links = linksIn(template, parameters);
  const kept = new Map<Link, Place>();
  const written = Array.from(edited.matchAll(BLANK), ({ 0: blank, index }) => placeAt(index, blank));
  const isFree = ({ start, end }: Place): boolean =>
    [...written, ...kept.values()].every((taken) => taken.end <= start || end <= taken.start);

  const pairs = links.flatMap((link) => {
    const [had, has] = [placesOf(link.value, before), placesOf(link.value, edited)];
    return has.map((start, nth) => {
      const place = placeAt(start, link.value);
      const inOrder = had.length === has.length && had[nth] === link.start;
      return { link, place, fit: 2 * sharedContext([before, link], [edited, place]) + Number(inOrder) };
    });
  });
  for (const { link, place, fit } of pairs.sort((a, b) => b.fit - a.fit)) {
    if (fit > 0 && !kept.has(link) && isFree(place)) kept.set(link, place);
  }

  const linked = [...kept]
    .sort(([, a], [, b]) => b.start - a.start)
    .reduce((text, [{ blank }, { start, end }]) => text.slice(0, start) + blank + text.slice(end), edited);
  const names = (text: string): string[] => Array.from(text.matchAll(BLANK), ([, name = ""]) => blankName(name));
  const remaining = new Set(names(linked));
  const dropped = links.flatMap(({ blank }) => names(blank)).filter((name) => !remaining.has(name));
  return { template: linked, dropped: unique(dropped) };
}

const placeAt = (start: number, { length }: string): Place => ({ start, end: start + length });

/** The links that have values, with their places in the filled-in text. */
function linksIn(template: string, parameters: Parameters): Link[] {
  let shift = 0;
  return [...template.matchAll(BLANK)].flatMap(({ 0: blank, 1: name = "", index }) => {
    const value = parameterNamed(parameters, name);
    if (!value) return [];
    const place = placeAt(index + shift, value);
    shift += value.length - blank.length;
    return { blank, value, ...place };
  });
}

/** How many words, counted outwards, stand alike around two places. */
function sharedContext(...sides: [text: string, place: Place][]): number {
  const words = (text: string): string[] => tokensOf(text.toLowerCase()).filter((token) => /[\p{L}\p{N}]/u.test(token));
  const leading = sides.map(([text, { start }]) => words(text.slice(Math.max(0, start - CONTEXT), start)).reverse());
  const trailing = sides.map(([text, { end }]) => words(text.slice(end, end + CONTEXT)));
  const alike = ([these = [], those = []]: string[][]): number => {
    const differing = these.findIndex((word, index) => word !== those[index]);
    return differing < 0 ? these.length : differing;
  };
  return alike(leading) + alike(trailing);
}
