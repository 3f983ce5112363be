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

export function fillBlanks(text: string, parameters: Parameters): string {
  return text.replace(BLANK, (blank, name: string) => {
    const wanted = blankName(name);
    return Object.entries(parameters).findLast(([given]) => blankName(given) === wanted)?.[1] ?? blank;
  });
}

/** The text with its blanks made spaces, so that a blank's name is not read as part of the sentence. */
export const withoutBlanks = (text: string): string => text.replace(BLANK, (blank) => " ".repeat(blank.length));
