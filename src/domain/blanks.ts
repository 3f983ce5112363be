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
  return text.toLowerCase().includes(value.toLowerCase()) || (value.match(/\d+/g) ?? []).some((n) => numbers.has(n));
}

/**
 * An edit is made on a wording whose blanks are filled in. This puts back each blank whose value stands in the edit as
 * often as the blank stood in the wording, so that the requirement goes on following its parameter.
 */
export function restoreBlanks(edited: string, wording: string, parameters: Parameters): string {
  const names = Array.from(wording.matchAll(BLANK), ([, name = ""]) => blankName(name));
  return blanksIn(wording).reduce((text, name) => {
    const value = parameterNamed(parameters, name)?.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    if (!value || blanksIn(text).includes(name)) return text;
    // Not as part of a longer word or number, nor within another blank's name.
    const parts = text.split(new RegExp(String.raw`(?<![\w-]|\d[.,])${value}(?![\w-]|[.,]\d|[^[]*\]\])`));
    return parts.length - 1 === names.filter((other) => other === name).length ? parts.join(`[[${name}]]`) : text;
  }, edited);
}
