import { unique } from "./collections.js";

/** Values that models must use and never invent, by name. */
export type Parameters = Record<string, string>;

/** A link to a parameter, such as `[[lockout threshold]]`. It reads as a blank until the parameter has a value. */
export const BLANK = /\[\[([^[\]]+)\]\]/g;

/** Names match whatever their letter case and word separators. */
export const blankName = (name: string): string =>
  name
    .toLowerCase()
    .replace(/[\s_-]+/g, " ")
    .trim();

export const blanksIn = (text: string): string[] =>
  unique(text.match(BLANK)?.map((blank) => blankName(blank.slice(2, -2))) ?? []);

/** The names in a text's double brackets, as they are written. */
export const writtenNamesIn = (text: string): string[] =>
  Array.from(text.matchAll(BLANK), ([, name = ""]) => name.trim());

/** A name as the first of these spells it, such as "MFA timeout" for "mfa timeout". */
export const spellingOf = (name: string, spellings: string[]): string =>
  spellings.find((each) => blankName(each) === name) ?? name;

export const fillBlanks = (text: string, parameters: Parameters): string =>
  text.replace(BLANK, (blank, name: string) => parameterNamed(parameters, name) ?? blank);

export const renameBlank = (text: string, from: string, to: string): string =>
  text.replace(BLANK, (blank, name: string) => (blankName(name) === from ? `[[${to}]]` : blank));

/** Every blank of a queue is looked up at each ranking. A set of parameters is replaced, and never changed. */
const BY_NAME = new WeakMap<Parameters, Map<string, string>>();

export function parameterNamed(parameters: Parameters, name: string): string | undefined {
  const byName =
    BY_NAME.get(parameters) ?? new Map(Object.entries(parameters).map(([given, value]) => [blankName(given), value]));
  BY_NAME.set(parameters, byName);
  return byName.get(name) ?? byName.get(blankName(name));
}

/** A letter or digit of a script that puts spaces between its words. */
const IN_WORD = String.raw`[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d_]`;

const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

const standingAlone = (pattern: string, flags: string): RegExp =>
  new RegExp(String.raw`(?<!${IN_WORD}|\d[.,])${pattern}(?!${IN_WORD}|[.,]\d)`, `u${flags}`);

/** Where a value stands in a text, and not as part of a longer word or number. */
export const placesOf = (value: string, text: string): number[] =>
  Array.from(text.matchAll(standingAlone(literal(value), "g")), ({ index }) => index);

/**
 * Whether a model wrote a value into a text. It may have written "5 attempts" as "5 failed attempts", or "15 minutes" as
 * "15-minute", so two words may stand between the value's own, and a final s may come or go.
 */
export function usesValue(text: string, value: string): boolean {
  const words = value.split(/[\s-]+/).filter(Boolean);
  const patterns = words.map((word) => literal(word).replace(/(?<=\p{L}{3})s?$/u, "s?"));
  const between = String.raw`[\s-]{1,3}(?:\p{L}+[\s-]{1,3}){0,2}`;
  return words.length > 0 && standingAlone(patterns.join(between), "i").test(text);
}
