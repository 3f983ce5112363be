/** Values that models must use and never invent, by name. */
export type Parameters = Record<string, string>;

/** A value that nobody has given yet is written `[[lockout threshold]]`. */
const BLANK = /\[\[([^[\]]+)\]\]/g;

/** Names match whatever their letter case and word separators. */
export const blankName = (name: string): string =>
  name
    .toLowerCase()
    .replace(/[\s_-]+/g, " ")
    .trim();

export const blanksIn = (text: string): string[] => [
  ...new Set(Array.from(text.matchAll(BLANK), ([, name = ""]) => blankName(name))),
];

export const fillBlanks = (text: string, parameters: Parameters): string =>
  text.replace(BLANK, (blank, name: string) => parameterNamed(parameters, name) ?? blank);

/** The text with its blanks made spaces, so that a blank's name is not read as part of the sentence. */
export const withoutBlanks = (text: string): string => text.replace(BLANK, (blank) => " ".repeat(blank.length));

export const parameterNamed = (parameters: Parameters, name: string): string | undefined =>
  Object.entries(parameters).findLast(([given]) => blankName(given) === blankName(name))?.[1];

/** A model may reword "5 attempts" as "5 failed attempts", so the value's numbers count as well as the whole. */
export function usesValue(text: string, value: string): boolean {
  const numbers = new Set(text.match(/\d+/g));
  return placesOf(value, text).length > 0 || (value.match(/\d+/g) ?? []).some((n) => numbers.has(n));
}

/** How many words before a value may be needed to tell it from the same value elsewhere. */
const MOST_LEADING_WORDS = 6;

/**
 * An edit is made on a wording whose blanks are filled in. This puts back each blank whose value still follows the
 * words that led up to it, so that the requirement goes on following its parameter.
 */
export function restoreBlanks(edited: string, wording: string, parameters: Parameters): string {
  // The mark stands for the start of the text, for a blank that no word leads up to.
  const marked = (text: string): string => `\0 ${text}`;
  const [before, after] = [marked(fillBlanks(wording, parameters)), marked(edited)];
  const found = [...wording.matchAll(BLANK)].flatMap(({ 0: blank, 1: name = "", index }) => {
    const value = parameterNamed(parameters, name);
    if (!value) return [];
    const words = marked(fillBlanks(wording.slice(0, index), parameters)).match(/\S+\s*/g) ?? [];
    const phrases = Array.from({ length: MOST_LEADING_WORDS }, (_, more) => words.slice(-1 - more).join("") + value);
    const phrase = phrases.find((one) => placesOf(one, before).length === 1);
    const [place, another] = phrase ? placesOf(phrase, after) : [];
    if (!phrase || place === undefined || another !== undefined) return [];
    return { blank, start: place + phrase.length - value.length, end: place + phrase.length };
  });
  return found
    .sort((a, b) => b.start - a.start)
    .reduce((text, { blank, start, end }) => text.slice(0, start) + blank + text.slice(end), after)
    .slice(marked("").length);
}

/** Where a phrase stands in a text, in any letter case, and not as part of a longer word or number. */
function placesOf(phrase: string, text: string): number[] {
  const literal = phrase.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const pattern = new RegExp(String.raw`(?<!\w|\d[.,])${literal}(?!\w|[.,]\d)`, "gi");
  return Array.from(text.matchAll(pattern), ({ index }) => index);
}
