import { numberedControlId } from "../domain/catalog.js";
import { ReqfuseError } from "../domain/errors.js";
import { plural } from "../domain/wording.js";
import { headerKey, namesOf, quoted } from "../files/header.js";
import type { InputFile } from "../files/input-file.js";
import type { TableLayout } from "../files/sheet.js";
import { noteOnRows, shownRows } from "../files/shown-rows.js";
import { cellOf, sheetLeftOut, type Table, tablesIn } from "../files/table.js";
import { shapeOf } from "../text/plain-text.js";
import { CONTROL_COLUMNS, type ControlColumn } from "./columns.js";
import type { Entry, Listing } from "./format.js";
import { sortRows, withdrawnLine } from "./rows.js";

type ReadSheet = ReturnType<typeof readSheet>;

/** The controls of every sheet that lists some, in order. A sheet that is something else is left out, and named. */
export async function readSpreadsheet(file: InputFile, layout: TableLayout): Promise<Listing> {
  const { tables, omissions } = await tablesIn(file, CONTROL_COLUMNS, layout);
  let numbered = 0;
  const sheets = tables.map((table) => readSheet(table, () => numberedControlId(++numbered)));
  const main = sheets.reduce((best, sheet) =>
    (sheet.entries.length - best.entries.length || sheet.faults.length - best.faults.length) > 0 ? sheet : best,
  );
  const taken = new Map<ReadSheet, Entry[]>();
  const known = new Map<string, Entry>();
  for (const sheet of [main, ...sheets.filter((other) => other !== main)]) {
    const fresh = sheet.entries.filter(({ id, text }) => !isSameControl(known.get(id), text));
    const isRepeat = 2 * fresh.length < sheet.entries.length;
    const isWanted = sheet === main || Boolean(layout.sheet?.length);
    const reason = isRepeat ? "it repeats the controls of another sheet" : !isWanted && reasonToSkip(sheet, main);
    if (isRepeat) addGuidance(known, sheet.entries);
    if (reason && !(isRepeat && fresh.some(({ id }) => !known.has(id)))) {
      omissions.push(sheetLeftOut(sheet.table.place, reason));
      continue;
    }
    refuseFaults(sheet, sheets);
    omissions.push(...sheet.omissions);
    taken.set(sheet, fresh);
    for (const entry of fresh) known.set(entry.id, entry);
  }
  const entries = sheets.flatMap((sheet) => taken.get(sheet) ?? []);
  return { entries, omissions, sheets: tables.map(({ sheet }) => sheet) };
}

function readSheet(table: Table<ControlColumn>, nextId: () => string) {
  const { place, at } = table;
  const { rows, omissions } = shownRows(table, "text");
  const families = filledDown(rows.map((row) => cellOf(table, row, "family")));
  const { entries, headings, continued, withdrawn, faults } = sortRows(
    rows.map((row, index) => {
      const id = at.id === undefined && cellOf(table, row, "text") ? nextId() : cellOf(table, row, "id");
      const own: Partial<Record<ControlColumn, string>> = { id, family: families[index] };
      return {
        number: row.number,
        place: `${place}, row ${row.number}`,
        field: (column) => own[column] ?? cellOf(table, row, column),
      };
    }),
  );
  const [idHeader = "", textHeader = ""] = [at.id, at.text].map((column) => table.header[column ?? -1]);
  const isExact = (name: ControlColumn, header: string): boolean =>
    namesOf(CONTROL_COLUMNS, name).includes(headerKey(header));
  return {
    table,
    entries,
    faults,
    isCertain: isExact("id", idHeader) && isExact("text", textHeader),
    omissions: [
      ...omissions,
      ...noteOnRows(place, "left out as headings or notes", headings),
      ...noteOnRows(place, "read as part of the control above, because they have no id", continued),
      ...withdrawnLine(place, withdrawn),
    ],
  };
}

/** Such as "a-0" for both K-1 and LOG-12. */
const patternOf = ({ id }: Entry): string => shapeOf(id).replace(/\p{L}+/gu, "a");

/** Legends, scales and questionnaires have ids and descriptions too, but are laid out and numbered in their own way. */
function reasonToSkip(sheet: ReadSheet, main: ReadSheet): string | undefined {
  if (sheet.entries.length <= sheet.faults.length) return "few of its rows have an id and a text";
  const [own = [], usual = []] = [sheet, main].map(({ table }) => table.header.map(headerKey).filter(Boolean));
  const isLaidOutAlike = own.filter((key) => usual.includes(key)).length > 0.7 * Math.max(own.length, usual.length);
  const patterns = new Set(main.entries.map(patternOf));
  const isNumberedAlike = sheet.entries.every((entry) => /\D/.test(entry.id) && patterns.has(patternOf(entry)));
  const isLong = sheet.entries.length > Math.max(10, main.entries.length / 4);
  return isLaidOutAlike || (sheet.isCertain && (isNumberedAlike || isLong))
    ? undefined
    : `it does not look like the sheet ${quoted([main.table.sheet])}`;
}

const isSameControl = (known: Entry | undefined, text: string): boolean =>
  known !== undefined && headerKey(known.text) === headerKey(text);

function addGuidance(known: Map<string, Entry>, repeats: Entry[]): void {
  for (const { id, guidance, objectives } of repeats) {
    const entry = known.get(id);
    if (!entry) continue;
    entry.guidance ||= guidance;
    if (!entry.objectives?.length) entry.objectives = objectives;
  }
}

function refuseFaults({ faults: [fault, ...others], table }: ReadSheet, sheets: ReadSheet[]): void {
  if (!fault) return;
  const message = others.length > 0 ? `${fault} The same goes for ${plural(others.length, "other row")}.` : fault;
  const sound = sheets
    .filter(({ faults, entries }) => faults.length === 0 && entries.length > 0)
    .map((sheet) => sheet.table.sheet);
  throw new ReqfuseError(
    message,
    sound.length > 0
      ? { setting: "sheet", choices: sound }
      : { setting: "columns", choices: table.header.filter(Boolean) },
  );
}

/** A column that never repeats a value gives each only at the top of its group, as merged cells do once saved as CSV. */
function filledDown(cells: string[]): string[] {
  const given = cells.filter(Boolean);
  if (new Set(given).size < given.length) return cells;
  let above = "";
  return cells.map((cell) => {
    above = cell || above;
    return above;
  });
}
