import { ReqfuseError } from "../domain/errors.js";

/** A range of merged cells. Rows and columns count from 0. */
export interface Merge {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

/** A sheet of a workbook, or a CSV file, with its cells as they are shown. */
export interface Sheet {
  name: string;
  /** The file, with the sheet if it is one of several, for messages. */
  place: string;
  /** From the first row of the sheet, empty rows included. A merged range has its text in its first cell. */
  grid: string[][];
  hidden?: boolean;
  merges?: Merge[];
  hiddenRows?: Set<number>;
  hiddenColumns?: [first: number, last: number][];
  /** Those whose text is white on white, or hidden by its format, each as "ROW COLUMN". */
  unseenCells?: Set<string>;
  /** The rows whose cells lack some text that is struck out. */
  struckRows?: Set<number>;
  /** Whether a formula was saved without its result, as programs other than spreadsheets do. */
  uncalculated?: boolean;
}

/** What the user says of a table that is not recognised, or is read wrongly. */
export interface TableLayout {
  /** The sheets to read, by name. */
  sheet?: string[];
  /** For each field, its column's header or letter. An empty one says that the field has no column. */
  columns?: Record<string, string>;
}

/** How far down the header may be, under titles and notes. */
export const HEADER_ROWS = 50;

/** "A" is 0, and "AA" is 26. */
export const columnIndex = (letters: string): number =>
  [...letters.toUpperCase()].reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0) - 1;

export const columnLetters = (index: number): string =>
  (index < 26 ? "" : columnLetters(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));

/** A sheet is read as a full grid, so one stray value in its far corner would ask for billions of cells. */
export const MOST_CELLS = 10_000_000;

export const tooManyCells = (place: string, cell: string): ReqfuseError =>
  new ReqfuseError(
    `${place} reaches cell ${cell}, past the limit of 10 million cells. Clear what lies outside the table.`,
    { code: "limit" },
  );
