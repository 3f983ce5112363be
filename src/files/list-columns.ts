import type { Header } from "./find-header.js";
import { type Columns, endingsOf, headerKey, namesOf, type Positions } from "./header.js";
import type { Row } from "./table-rows.js";

const SAMPLED_ROWS = 200;

/** Such as 5.1, K&L-01, AC-2 (1) or "Art. 5". */
const looksLikeId = (cell: string): boolean => cell.length <= 40 && /\d/.test(cell) && cell.split(/\s/).length <= 3;

/** Picks a list's text and id columns by their content, where the header is ambiguous and the user has not chosen. */
export function chooseListColumns<Name extends string>(
  header: Header<Name>,
  rows: Row[],
  wanted: Columns<Name>,
): Positions<Name> {
  if (!wanted.list) return header.at;
  const { id, text } = wanted.list;
  // A merged cell counts once, or merged ids would look like repeated ones.
  const sample = rows
    .slice(0, SAMPLED_ROWS)
    .map(({ cells, merged }) => cells.map((cell, column) => (merged?.has(column) ? "" : cell)));
  let { at } = header;
  const move = (name: Name, column: number | undefined): void => {
    if (column === undefined || header.chosen.some((other) => other === name || at[other] === column)) return;
    const others = Object.entries(at).filter(([, index]) => index !== column);
    at = { ...(Object.fromEntries(others) as Positions<Name>), [name]: column };
  };
  move(text, textColumn({ ...header, at }, sample, wanted, wanted.list));
  // "Security Control" may head the name of each row's family.
  const isExact =
    header.chosen.includes(text) || namesOf(wanted, text).includes(headerKey(header.names[at[text] ?? -1] ?? ""));
  if (!isExact && repeats(sample, at[text])) return {};
  const withText = sample.filter((cells) => cells[at[text] ?? -1]);
  move(id, idColumn({ ...header, at }, withText, wanted, wanted.list));
  return at;
}

function repeats(rows: string[][], column = -1): boolean {
  const cells = rows.flatMap((row) => row[column] || []);
  return new Set(cells).size <= 0.5 * cells.length;
}

type List<Name extends string> = NonNullable<Columns<Name>["list"]>;

/** "Description" may be a remark on the text, and "Requirement" may hold only an id or a family. */
function textColumn<Name extends string>(
  { names, at }: Header<Name>,
  rows: string[][],
  wanted: Columns<Name>,
  { text, isText }: List<Name>,
): number | undefined {
  const present = at[text] ?? -1;
  const share = (column: number, test: (cell: string) => boolean): number =>
    rows.filter((cells) => test(cells[column] ?? "")).length / rows.length;
  const aliases = namesOf(wanted, text);
  const others = [...names.keys()].filter(
    (column) => column !== present && endingsOf(names[column] ?? "").some((key) => aliases.includes(key)),
  );
  if (share(present, (cell) => !cell || looksLikeId(cell)) > 0.9 || (rows.length > 5 && repeats(rows, present)))
    return others.find((column) => share(column, (cell) => cell.split(" ").length > 3) > 0.5 && !repeats(rows, column));
  if (headerKey(names[present] ?? "") !== "description" || share(present, isText) > 0) return undefined;
  return others.find((column) => aliases.includes(headerKey(names[column] ?? "")) && share(column, isText) > 0.5);
}

/** Ids differ from row to row, and ones that say something beat a row counter. */
function idColumn<Name extends string>(
  { names, at }: Header<Name>,
  rows: string[][],
  wanted: Columns<Name>,
  { id, text }: List<Name>,
): number | undefined {
  const cellsOf = (column: number): string[] => rows.flatMap((cells) => cells[column] || []);
  const holdsIds = (column: number, least: number): boolean =>
    new Set(cellsOf(column).filter(looksLikeId)).size > least * rows.length;
  const isCounter = (column: number): boolean =>
    cellsOf(column).every(
      (cell, index, all) => /^\d+\.?$/.test(cell) && (index === 0 || Number(cell) > Number(all[index - 1])),
    );
  const aliases = namesOf(wanted, id);
  const taken = new Set(Object.values(at));
  const free = [...names.keys()].filter((column) => !taken.has(column) && names[column]);
  const named = free.filter((column) => endingsOf(names[column] ?? "").some((key) => aliases.includes(key)));
  const present = at[id];
  if (present !== undefined && !repeats(rows, present)) {
    const isPlain = headerKey(names[present] ?? "") === "id";
    // Beside a column called "ID", one called "NIST ID" is a cross-reference.
    const rivals = named.filter((column) => !isPlain || aliases.includes(headerKey(names[column] ?? "")));
    return isCounter(present) ? rivals.find((column) => holdsIds(column, 0.9) && !isCounter(column)) : undefined;
  }
  // Under any other header, only what stands before the text is taken: dates and cross-references come after it.
  const unnamed = wanted.required.includes(id) ? free.filter((column) => column < (at[text] ?? 0)) : [];
  const fitting = [...named, ...unnamed].filter((column) => holdsIds(column, 0.5));
  return fitting.find((column) => !isCounter(column)) ?? (present === undefined ? fitting[0] : undefined);
}
