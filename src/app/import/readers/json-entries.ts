import { ReqfuseError } from "../../../domain/errors.js";
import { isRecord, parseJsonAsWritten } from "../../../files/json.js";
import { fieldReader } from "../../../files/records.js";
import { textOf } from "../../../files/text.js";
import { COLUMNS, type Entry } from "./columns.js";
import type { ImportedStatements, ReadOptions } from "./imported.js";
import type { ImportInput } from "./input.js";
import { statementsFrom } from "./statements.js";

export const readJsonStatements = ({ file, data }: ImportInput, options: ReadOptions): ImportedStatements =>
  statementsFrom(jsonEntries(data ? [[data, file.name]] : jsonValues(textOf(file), file.name)), file.name, options);

/** The objects of JSON Lines or of a JSON array. One of the study's answers gives an entry for each requirement. */
function* jsonEntries(values: Iterable<[unknown, string]>): Generator<Entry> {
  const read = fieldReader({ columns: COLUMNS, required: [] });
  for (const [value, place] of values) {
    if (!isRecord(value))
      throw new ReqfuseError(`${place} is not an object. Give one with a run, a control and a text.`);
    if (!("adapted_nfr" in value)) yield { place, field: read(value, place) };
    else for (const record of studyRecords(value, place)) yield { place, field: read(record, place) };
  }
}

/** Each value of JSON Lines or of a JSON array, with its place for messages. */
export const jsonValues = (text: string, file: string): Generator<[unknown, string]> =>
  /^\s*\[/.test(text) ? itemsOf(text, file) : linesOf(text, file);

function* itemsOf(text: string, file: string): Generator<[unknown, string]> {
  const items = parseJsonAsWritten(text, file) as unknown[];
  for (const [index, item] of items.entries()) yield [item, `${file}, entry ${index + 1}`];
}

function* linesOf(text: string, file: string): Generator<[unknown, string]> {
  for (let start = 0, number = 1; start < text.length; number++) {
    const end = text.indexOf("\n", start) + 1 || text.length;
    const line = text.slice(start, end).trim();
    const place = `${file}, line ${number}`;
    if (line === "{")
      throw new ReqfuseError(
        `${place} has an object that spans several lines. Use a JSON array, or one object per line.`,
      );
    if (line) yield [parseJsonAsWritten(line, place), place];
    start = end;
  }
}

/** An answer with no requirements found its control not applicable; a null one failed. */
function studyRecords({ nfr, adapted_nfr: answer }: Record<string, unknown>, place: string): Record<string, unknown>[] {
  if (answer === null) return [{ nfr, outcome: "failed" }];
  const requirements = isRecord(answer) ? (answer.requirements_list ?? []) : undefined;
  if (!isRecord(answer) || !Array.isArray(requirements) || !requirements.every(isRecord)) {
    throw new ReqfuseError(
      `${place}: "adapted_nfr" needs a "requirements_list" of objects with a name and a description.`,
    );
  }
  const reasoning = answer.applicability_reason;
  if (requirements.length === 0) return [{ nfr, outcome: "not-applicable", reasoning }];
  return requirements.map(({ name, description }) => ({ nfr, name, description, reasoning }));
}
