import Papa from "papaparse";

const FORMULA = /^\s*[-=+@＝＋－＠]/;

/** Spreadsheets in much of Europe split at a semicolon, and what follows one could be a formula. */
const needsQuotes = (cell: string): boolean => /[;\t]/.test(cell);

/** A cell that a spreadsheet would take for a formula gets a leading apostrophe. */
export const csvText = (rows: string[][]): string =>
  `${Papa.unparse(rows, { newline: "\n", escapeFormulae: FORMULA, quotes: needsQuotes })}\n`;
