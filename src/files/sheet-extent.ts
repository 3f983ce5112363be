import { ReqfuseError } from "../domain/errors.js";

const MOST_CELLS = 10_000_000;
const FILLED_CELL = /<(?:\w+:)?c\s[^<>]{0,99}?\br=["']([A-Z]+)(\d+)[^<>]{0,99}(?<!\/)>/g;

/** A sheet is read as a full grid, so one stray value in its far corner would ask for billions of cells. */
export function extentGuard(name: string): (entry: string, chunk: Buffer) => void {
  let sheet = { entry: "", tail: "", rows: 0, columns: 0 };
  let earlier = 0;
  return (entry, chunk) => {
    if (!entry.includes("worksheets/")) return;
    if (entry !== sheet.entry) {
      earlier += sheet.rows * sheet.columns;
      sheet = { entry, tail: "", rows: 0, columns: 0 };
    }
    const xml = sheet.tail + chunk.toString("latin1");
    sheet.tail = xml.slice(-256);
    for (const [, letters = "", row] of xml.matchAll(FILLED_CELL)) {
      sheet.rows = Math.max(sheet.rows, Number(row));
      sheet.columns = Math.max(sheet.columns, columnNumber(letters));
      if (earlier + sheet.rows * sheet.columns > MOST_CELLS) {
        throw new ReqfuseError(
          `${name} reaches cell ${letters}${row}, past the limit of 10 million cells. Clear what lies outside the table, or save it as CSV.`,
          { code: "limit" },
        );
      }
    }
  };
}

const columnNumber = (letters: string): number =>
  [...letters].reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0);
