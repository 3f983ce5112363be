import { ReqfuseError } from "../domain/errors.js";
import type { Header } from "./find-header.js";
import { columnLetters, MOST_CELLS, type Sheet, tooManyCells } from "./sheet.js";

export interface Row {
  /** As a spreadsheet shows it, from 1. */
  number: number;
  /** Trimmed, and one for each header. */
  cells: string[];
  /** The columns in which it continues a cell that is merged with the one above. */
  merged?: Set<number>;
  hidden?: boolean;
  /** Whether some of its text is struck out, and so missing from its cells. */
  struck?: boolean;
}

/** The rows under the header that are not empty, each with the text of the merged cells that reach down into it. */
export function rowsUnder({ index: top, names, at }: Header<string>, sheet: Sheet): Row[] {
  const { grid, place, hiddenRows, struckRows, merges } = sheet;
  const wanted = Object.values(at).filter((column) => column !== undefined);
  const rows: Row[] = [];
  for (let index = top + 1; index < grid.length; index++) {
    const cells = (grid[index] ?? []).map(clean);
    const filled = cells.findLastIndex(Boolean) + 1;
    const struck = struckRows?.has(index);
    // A header repeats where files were joined, or at the top of each printed page.
    if (filled === 0 ? !struck : wanted.every((column) => names[column] === cells[column])) continue;
    // Only in CSV can a cell spill into the next.
    if (!merges && filled > names.length) throw overfull(`${place}, row ${index + 1}`, filled, names.length);
    rows.push({ number: index + 1, cells, ...(hiddenRows?.has(index) && { hidden: true }), ...(struck && { struck }) });
  }
  const filledCells = rows.reduce((count, { cells }) => count + cells.length, 0);
  const width = rows.reduce(
    (most, { cells }) => Math.max(most, cells.findLastIndex(Boolean) + 1),
    names.findLastIndex(Boolean) + 1,
  );
  if (rows.length * width > filledCells + MOST_CELLS)
    throw tooManyCells(place, `${columnLetters(width - 1)}${grid.length}`);
  for (const { cells } of rows) {
    while (cells.length < width) cells.push("");
    cells.length = width;
  }
  fillMerges(rows, sheet, width);
  return rows;
}

/** One sweep down the rows, so that the work follows the cells that there are, and not the size of the ranges. */
function fillMerges(rows: Row[], { merges = [] }: Sheet, width: number): void {
  const waiting = merges.filter(({ top, bottom, left }) => bottom > top && left < width).sort((a, b) => b.top - a.top);
  const open = new Map<number, { bottom: number; text: string }>();
  for (const row of rows) {
    for (const [column, { bottom, text }] of open) {
      if (bottom < row.number - 1) open.delete(column);
      else {
        row.cells[column] = text;
        row.merged = (row.merged ?? new Set()).add(column);
      }
    }
    for (let merge = waiting.at(-1); merge && merge.top < row.number; merge = waiting.at(-1)) {
      if (merge.top === row.number - 1)
        open.set(merge.left, { bottom: merge.bottom, text: row.cells[merge.left] ?? "" });
      waiting.pop();
    }
  }
}

/** Rows that share one merged cell in the `key` column are one record, with their own cells one to a line. */
export function joinMergedRows(rows: Row[], key: number): Row[] {
  const records: Row[] = [];
  for (const row of rows) {
    const record = row.merged?.has(key) && row.cells[key] ? records.at(-1) : undefined;
    if (!record || record.hidden !== row.hidden) records.push({ ...row, cells: [...row.cells] });
    else {
      record.struck ||= row.struck;
      for (const [column, cell] of row.cells.entries()) {
        const above = record.cells[column];
        if (cell && cell !== above && !row.merged?.has(column))
          record.cells[column] = above ? `${above}\n${cell}` : cell;
      }
    }
  }
  return records;
}

const overfull = (place: string, cells: number, headers: number): ReqfuseError =>
  new ReqfuseError(
    `${place} has ${cells} cells under ${headers} headers. Put quotation marks around a cell that contains the separator.`,
  );

/** Also takes off the apostrophe with which an export keeps a cell from being run as a formula. */
function clean(cell: string): string {
  const text = cell.trim();
  return text[0] === "'" && /^'\s*[-=+@＝＋－＠]/.test(text) ? text.slice(1).trim() : text;
}
