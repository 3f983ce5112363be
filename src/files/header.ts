/** The columns that a reader wants. Headers match whatever their letter case, spacing and punctuation. */
export interface Columns<Name extends string> {
  /** Each column's other names, best first. Its own name always matches, and comes before them. */
  columns: Record<Name, readonly string[]>;
  /** The header is the first row that has all of these. */
  required: readonly NoInfer<Name>[];
  /** A column that, found under a `vague` name, moves to another of its names if only that one's cells pass the test. */
  telling?: { column: NoInfer<Name>; vague: string; test(cell: string): boolean };
}

const SAMPLED_ROWS = 100;

export const headerKey = (header: string): string => header.toLowerCase().replace(/[^\p{L}\p{N}#]+/gu, "");

/** Where each wanted column stands among the headers, or undefined if a required one is not there. */
export function locateColumns<Name extends string>(
  headers: readonly string[],
  { columns, required }: Columns<Name>,
): Partial<Record<Name, number>> | undefined {
  const keys = headers.map(headerKey);
  const at: Partial<Record<Name, number>> = {};
  for (const name of Object.keys(columns) as Name[]) {
    const index = [name, ...columns[name]].map((alias) => keys.indexOf(headerKey(alias))).find((index) => index >= 0);
    if (index === undefined) continue;
    at[name] = index;
    // A column that has been claimed cannot serve a later name too.
    keys[index] = "";
  }
  return required.every((name) => name in at) ? at : undefined;
}

/** The columns, with the telling one moved to where its cells are. */
export function settleColumns<Name extends string>(
  at: Partial<Record<Name, number>>,
  { header, rows }: { header: string[]; rows: { cells: string[] }[] },
  { columns, required, telling }: Columns<Name>,
): Partial<Record<Name, number>> {
  if (!telling || headerKey(header[at[telling.column] ?? -1] ?? "") !== telling.vague) return at;
  const sample = rows.slice(0, SAMPLED_ROWS);
  const passing = (index = -1): number => sample.filter(({ cells }) => telling.test(cells[index] ?? "")).length;
  if (passing(at[telling.column]) > 0) return at;
  const names = columns[telling.column].map(headerKey);
  const better = header.findIndex(
    (name, index) =>
      names.includes(headerKey(name)) &&
      required.every((other) => at[other] !== index) &&
      2 * passing(index) > sample.length,
  );
  if (better < 0) return at;
  const others = Object.entries(at).filter(([, index]) => index !== better);
  return { ...(Object.fromEntries(others) as typeof at), [telling.column]: better };
}

export function describeWanted<Name extends string>({ columns, required }: Columns<Name>): string {
  const ALIASES_SHOWN = 3;
  const describe = (name: Name): string =>
    columns[name].length ? `"${name}" (or ${quoted(columns[name].slice(0, ALIASES_SHOWN))})` : `"${name}"`;
  return required.map(describe).join(" and ");
}

/** A list for a one-line message, cut short if it is long. */
export function quoted(names: readonly string[]): string {
  const SHOWN = 12;
  const shown = names.slice(0, SHOWN).map((name) => JSON.stringify(name.length > 40 ? `${name.slice(0, 40)}…` : name));
  return shown.join(", ") + (names.length > SHOWN ? ` and ${names.length - SHOWN} more` : "");
}
