import { ReqfuseError } from "../../../domain/errors.js";
import { headerKey, quoted } from "../../../files/header.js";
import { noteOnRows, shownRows } from "../../../files/shown-rows.js";
import { cellOf, type Row, sheetLeftOut, type Table, tablesIn } from "../../../files/table.js";
import { isRequirementId } from "../../../review/ids.js";
import { isSentence, obliges } from "../../../text/obligation.js";
import { WORKSHEET_COLUMNS } from "../../../worksheet/columns.js";
import { worksheetFrom } from "../../../worksheet/read.js";
import { type Column, filled, IMPORT_COLUMNS } from "./columns.js";
import { fileUnderControls } from "./file-under-controls.js";
import type { Imported, Listed, ReadOptions } from "./imported.js";
import type { ImportInput } from "./input.js";
import { statementsFrom } from "./statements.js";

/** A table with candidates and decisions is a worksheet. One with runs or models holds statements. Any other is the team's. */
export async function importTable({ file }: ImportInput, options: ReadOptions): Promise<Imported> {
  const { tables, omissions } = await tablesIn(file, IMPORT_COLUMNS, options);
  const has = ({ at }: Table<Column>, column: Column): boolean => at[column] !== undefined;
  const worksheets = tables.filter(
    (table) => has(table, "candidate") && (has(table, "decision") || has(table, "revision")),
  );
  const isForComment = (table: Table<Column>): boolean =>
    entriesOf(table).some(({ field }) => isRequirementId(field("candidate")));
  const undecidable = worksheets.find((table) => !has(table, "decision") && !isForComment(table));
  if (undecidable) {
    throw new ReqfuseError(
      `${undecidable.place} is a worksheet without its "${WORKSHEET_COLUMNS.decision}" column. It has ${quoted(undecidable.header)}. Restore that column's name.`,
    );
  }
  // A row that a filter hides is still a decision or a vote.
  if (worksheets.length > 0) return worksheetFrom(worksheets.flatMap((table) => entriesOf(table)));
  const drafts = tables.filter(
    (table) => has(table, "run") || has(table, "model") || (options.model && has(table, "control")),
  );
  if (drafts.length > 0)
    return statementsFrom(
      drafts.flatMap((table) => entriesOf(table)),
      file.name,
      options,
    );

  const stating = options.sheet?.length ? [] : tables.filter(statesRequirements);
  const read = tables.map((table) =>
    stating.length === 0 || stating.includes(table)
      ? requirementsIn(table, tables.length > 1)
      : { listed: [], omissions: [sheetLeftOut(table.place, "it does not read like requirements")] },
  );
  const listed = read.flatMap((sheet) => sheet.listed);
  return fileUnderControls(
    { listed, omissions: [...omissions, ...read.flatMap((sheet) => sheet.omissions)] },
    file.name,
    options,
  );
}

const entriesOf = (table: Table<Column>, rows: Row[] = table.rows) =>
  rows.map((row) => ({
    row: row.number,
    cells: row.cells,
    place: `${table.place}, row ${row.number}`,
    field: (column: Column) => cellOf(table, row, column),
  }));

/** A glossary or a legend has descriptions too. */
const statesRequirements = (table: Table<Column>): boolean =>
  headerKey(table.header[table.at.text ?? -1] ?? "").includes("requirement") ||
  4 * table.rows.filter((row) => obliges(cellOf(table, row, "text"))).length > table.rows.length;

function requirementsIn(table: Table<Column>, isOneOfSeveral: boolean): { listed: Listed[]; omissions: string[] } {
  const { rows, omissions } = shownRows(table, "text");
  const entries = entriesOf(table, rows);
  const hasSentences = entries.some(({ field }) => isSentence(field("text")));
  const listed: Listed[] = [];
  const skipped: { number: number }[] = [];
  let heading = "";
  for (const [index, entry] of entries.entries()) {
    const { field, cells, row } = entry;
    const [reference, text] = [field("id"), field("text")];
    const given = cells.filter(Boolean);
    const opensGroup = reference !== "" && entries[index + 1]?.field("id").startsWith(`${reference}.`);
    const isTitle =
      hasSentences && !isSentence(text) && (opensGroup || (given.length === 1 && table.header.length > 1));
    if (!text || isTitle) {
      if (given.length <= 2) heading = given.join(" ");
      skipped.push({ number: row });
      continue;
    }
    listed.push({
      ...filled(entry, ["title", "control", "verification", "owner", "priority"]),
      place: isOneOfSeveral ? `${table.sheet}, row ${row}` : `row ${row}`,
      reference,
      text,
      rationale: field("reasoning"),
      headings: [field("controlText"), heading].filter(Boolean),
    });
  }
  return {
    listed,
    omissions: [
      ...omissions,
      ...noteOnRows(table.place, "left out as headings, or because they have no text", skipped),
    ],
  };
}
