import { clip } from "../text/plain-text.js";

/** The columns that a reader wants. Headers match whatever their letter case, spacing and punctuation. */
export interface Columns<Name extends string> {
  /** Each column's other names, best first. Its own name always matches, and comes before them. */
  columns: Record<Name, readonly string[]>;
  /** The header is the row that has all of these, and most of the others. */
  required: readonly NoInfer<Name>[];
  /**
   * For a list of texts with ids, as people lay it out: these two columns may have other words before their names,
   * and their cells decide between several that could be meant. Rows that share a merged id are one.
   */
  list?: { id: NoInfer<Name>; text: NoInfer<Name>; isText(cell: string): boolean };
}

/** The index of each wanted column that is there. */
export type Positions<Name extends string> = Partial<Record<Name, number>>;

export const headerKey = (header: string): string => header.toLowerCase().replace(/[^\p{L}\p{N}#]+/gu, "");

/** Longer text is a title or a sentence. */
const LONGEST_HEADER = 80;

/** The ways to read a header, from whole down to its last word: "Safeguard ID (v8)" is also "ID", as is "Custom field (Req ID)". */
export function endingsOf(header: string): string[] {
  if (header.length > LONGEST_HEADER) return [];
  const words = header.replace(/\([^()]*\)/g, " ").match(/[\p{L}\p{N}]+|#/gu) ?? [];
  const isName = words.length <= 5 && !/\p{L}{4}[.:?!]$/u.test(header);
  const bracketed = /\(([^()]{4,})\)$/.exec(header)?.slice(1) ?? [];
  return [header, ...bracketed, ...(isName ? words.map((_, index) => words.slice(index).join("")) : [])].map(headerKey);
}

export const namesOf = <Name extends string>({ columns }: Columns<Name>, name: Name): string[] =>
  [name, ...columns[name]].map(headerKey);

/** Where each wanted column stands among the headers. `given` ones are known already, or known to be absent. */
export function locateColumns<Name extends string>(
  headers: readonly string[],
  wanted: Columns<Name>,
  given: Positions<Name> = {},
): Positions<Name> {
  const at = { ...given };
  const place = (name: Name, readings: string[][]): void => {
    if (name in at) return;
    const taken = new Set(Object.values(at));
    for (const alias of namesOf(wanted, name)) {
      const index = readings.findIndex((keys, column) => keys.includes(alias) && !taken.has(column));
      if (index < 0) continue;
      at[name] = index;
      return;
    }
  };
  const exact = headers.map((header) => (header.length > LONGEST_HEADER ? [] : [headerKey(header)]));
  for (const name of Object.keys(wanted.columns) as Name[]) place(name, exact);
  if (wanted.list) for (const name of [wanted.list.text, wanted.list.id]) place(name, headers.map(endingsOf));
  return at;
}

export const hasRequired = <Name extends string>(at: Positions<Name>, { required }: Columns<Name>): boolean =>
  required.every((name) => name in at);

export function describeWanted<Name extends string>({ columns, required }: Columns<Name>): string {
  const ALIASES_SHOWN = 3;
  const describe = (name: Name): string =>
    columns[name].length ? `"${name}" (or ${quoted(columns[name].slice(0, ALIASES_SHOWN))})` : `"${name}"`;
  return required.map(describe).join(" and ");
}

/** A list for a one-line message, cut short if it is long. */
export function quoted(names: readonly string[]): string {
  const SHOWN = 12;
  const shown = names.slice(0, SHOWN).map((name) => JSON.stringify(clip(name, 41)));
  return shown.join(", ") + (names.length > SHOWN ? ` and ${names.length - SHOWN} more` : "");
}
