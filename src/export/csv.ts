import type { Specification } from "../domain/specification.js";
import { csvText } from "../files/csv-text.js";
import { REQUIREMENT_FIELDS, recorderFor } from "./requirement-record.js";

export function writeCsv(specification: Specification): string {
  const names = REQUIREMENT_FIELDS.map(({ name }) => name);
  const rows = specification.requirements
    .map(recorderFor(specification))
    .map((record) => names.map((name) => record[name]));
  // Without the byte order mark, Excel reads UTF-8 in the local code page.
  return `\uFEFF${csvText([names, ...rows])}`;
}
