import Papa from "papaparse";
import { ReqfuseError } from "../domain/errors.js";

const SEPARATORS = [",", ";", "\t", "|"];

/** The opening rows as each separator splits them. A title above the header defeats guessing from the text alone. */
export const previewsOf = (text: string, rows: number): { separator: string; grid: string[][] }[] =>
  SEPARATORS.map((separator) => ({
    separator,
    grid: Papa.parse<string[]>(text.slice(0, 2 ** 20), { delimiter: separator, newline: "\n", preview: rows }).data,
  }));

export function parseCsv(text: string, { place, separator }: { place: string; separator: string }): string[][] {
  const { data, errors } = Papa.parse<string[]>(text, { delimiter: separator, newline: "\n" });
  const [error] = errors;
  if (error) {
    throw new ReqfuseError(
      `${place}, row ${(error.row ?? 0) + 1}: a quotation mark is not closed. Inside a quoted cell, write each quotation mark twice.`,
    );
  }
  return data;
}
