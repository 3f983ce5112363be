import { formatList } from "../domain/wording.js";
import { cellOf, type Row, type Table } from "./table.js";

/** The rows that a reader of the sheet sees a text in, or might expect one in, and a line on what is hidden or struck out. */
export function shownRows<Name extends string>(table: Table<Name>, text: Name): { rows: Row[]; omissions: string[] } {
  const hidden = table.rows.filter((row) => row.hidden);
  const struck = table.rows.filter((row) => row.struck && !row.hidden);
  return {
    rows: table.rows.filter((row) => !row.hidden && !(row.struck && !cellOf(table, row, text))),
    omissions: [
      ...noteOnRows(table.place, "left out what is hidden", hidden),
      ...noteOnRows(table.place, "left out what is struck out", struck),
    ],
  };
}

/** A line on some rows, if there are any. */
export const noteOnRows = (place: string, remark: string, rows: { number: number }[]): string[] =>
  rows.length > 0
    ? [
        `${place}: ${remark}: ${rows.length > 1 ? "rows" : "row"} ${formatList(rows.map(({ number }) => String(number)))}.`,
      ]
    : [];
