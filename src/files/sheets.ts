import { basename } from "node:path";
import { parseCsv, previewsOf } from "./csv.js";
import type { InputFile } from "./input-file.js";
import { HEADER_ROWS, type Sheet } from "./sheet.js";
import { isOfficeFile } from "./signature.js";
import { textOf } from "./text.js";

/** A file is looked at by each format that might know it, and a workbook is slow to unpack. */
const workbooks = new WeakMap<InputFile, Sheet[]>();

/**
 * The sheets of a workbook, or a CSV file as one. Its separator is the one under which `headerWidth` finds a header
 * that most rows fit, and in a tie the tab for a file named .tsv.
 * If it finds none, the sheet has only the opening rows, split by whichever separator splits most of them.
 */
export async function sheetsIn(file: InputFile, headerWidth: (grid: string[][]) => number): Promise<Sheet[]> {
  if (isOfficeFile(file)) {
    const sheets = workbooks.get(file) ?? (await (await import("./xlsx.js")).workbookSheets(file));
    workbooks.set(file, sheets);
    return sheets;
  }
  const text = textOf(file);
  const isNamed = (separator: string): number => Number(separator === "\t" && /\.tsv$/i.test(file.name));
  return previewsOf(text, HEADER_ROWS)
    .map(({ separator, grid }) => {
      const width = headerWidth(grid);
      return {
        separator,
        grid,
        width,
        fitting: width > 0 ? grid.filter(({ length }) => length === width).length : regularRows(grid),
      };
    })
    .sort(
      (a, b) =>
        Math.min(b.width, 2) - Math.min(a.width, 2) ||
        b.fitting - a.fitting ||
        isNamed(b.separator) - isNamed(a.separator) ||
        b.width - a.width,
    )
    .slice(0, 1)
    .map(({ separator, grid, width }) => ({
      name: basename(file.name),
      place: file.name,
      grid: width > 0 ? parseCsv(text, { place: file.name, separator }) : grid,
    }));
}

/** How many rows have the commonest number of cells, if that is more than one. */
function regularRows(grid: string[][]): number {
  const widths = grid.map((cells) => cells.length).filter((width) => width > 1);
  return Math.max(0, ...widths.map((width) => widths.filter((other) => other === width).length));
}
