import { numberedControlId } from "../domain/catalog.js";
import { ReqfuseError } from "../domain/errors.js";
import { plural } from "../domain/wording.js";
import { headerKey, namesOf, quoted } from "../files/header.js";
import type { InputFile } from "../files/input-file.js";
import type { TableLayout } from "../files/sheet.js";
import { cellOf, leftOut, noteOnRows, shownRows, type Table, tablesIn } from "../files/table.js";
import { CONTROL_COLUMNS, type ControlColumn } from "./columns.js";
import type { Entry, Listing } from "./format.js";
import { sortRows, withdrawnLine } from "./rows.js";

type ReadSheet = ReturnType<typeof readSheet>;

/** The controls of every sheet that lists some, in order. A sheet that is something else is left out, and named. */
export async function readSpreadsheet(file: InputFile, layout: TableLayout): Promise<Listing> {
  const { tables, omissions } = await tablesIn(file, CONTROL_COLUMNS, layout);
  let numbered = 0;
  const sheets = tables.map((table) => readSheet(table, () => numberedControlId(++numbered)));
  const main = sheets.reduce((best, sheet) => (rank(sheet, best) > 0 ? sheet : best));
  const entries: Entry[] = [];
  const known = new Map<string, Entry>();
  for (const sheet of sheets) {
    const isRepeat =
      2 * sheet.entries.filter(({ id, text }) => isSameControl(known.get(id), text)).length > sheet.entries.length;
    const reason = isRepeat
      ? "it repeats the controls of another"
      : !layout.sheet?.length && sheet !== main && reasonToSkip(sheet, main);
    if (isRepeat) addGuidance(known, sheet.entries);
    const added = isRepeat && sheet.entries.filter(({ id }) => !known.has(id));
    if (reason && !(added && added.length > 0)) {
      omissions.push(leftOut(sheet.table.place, reason));
      continue;
    }
    refuseFaults(sheet, sheets);
    omissions.push(...sheet.omissions);
    for (const entry of added || sheet.entries) {
      entries.push(entry);
      known.set(entry.id, entry);
    }
  }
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
    idHeader,
    isCertain: isExact("id", idHeader) && isExact("text", textHeader),
    omissions: [
      ...omissions,
      ...noteOnRows(place, "left out as headings or notes", headings),
      ...noteOnRows(place, "read as more of the control above, for want of an id", continued),
      ...withdrawnLine(place, withdrawn),
    ],
  };
}

/** Positive if `one` is the likelier to be the catalogue itself. */
const rank = (one: ReadSheet, other: ReadSheet): number =>
  one.entries.length - one.faults.length - (other.entries.length - other.faults.length);

function reasonToSkip(sheet: ReadSheet, main: ReadSheet): string | undefined {
  if (sheet.entries.length <= sheet.faults.length) return "few of its rows have an id and a text";
  const isLikeMain = headerKey(sheet.idHeader) === headerKey(main.idHeader);
  return isLikeMain || sheet.isCertain ? undefined : `its columns are unlike those of ${quoted([main.table.sheet])}`;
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
