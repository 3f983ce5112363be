import { ReqfuseError } from "../../../domain/errors.js";
import { quoted } from "../../../files/header.js";
import type { InputFile } from "../../../files/input-file.js";
import { cellOf, type Table, tablesIn } from "../../../files/table.js";
import { obliges } from "../../../text/obligation.js";
import { WORKSHEET_COLUMNS } from "../../../worksheet/columns.js";
import { worksheetFrom } from "../../../worksheet/read.js";
import { COLUMNS, type Column } from "./columns.js";
import type { Imported, ImportOptions } from "./imported.js";
import { listedIn, requirementsFrom } from "./requirements.js";
import { statementsFrom } from "./statements.js";

/** A table with candidates and decisions is a worksheet. One with runs or models holds statements. Any other is the team's. */
export async function importTable(file: InputFile, options: ImportOptions): Promise<Imported> {
  const { tables, omissions } = await tablesIn(file, {
    columns: COLUMNS,
    required: ["text"],
    list: { id: "id", text: "text", isText: obliges },
  });
  const worksheets = tables.filter(({ at }) => "candidate" in at && ("decision" in at || "revision" in at));
  const undecidable = worksheets.find(({ at }) => !("decision" in at));
  if (undecidable) {
    throw new ReqfuseError(
      `${undecidable.place} is a worksheet without its "${WORKSHEET_COLUMNS.decision}" column. It has ${quoted(undecidable.header)}. Give that column its name back.`,
    );
  }
  if (worksheets.length > 0) return worksheetFrom(entriesOf(worksheets));
  const drafts = tables.filter(({ at }) => "run" in at || "model" in at || (options.model && "control" in at));
  if (drafts.length > 0) return statementsFrom(entriesOf(drafts), file.name, options);
  // A row with one cell, and no text, heads a group of rows.
  const rows = entriesOf(tables).filter(({ field, cells }) => field("text") || cells.filter(Boolean).length > 1);
  return requirementsFrom({ listed: rows.map(listedIn), omissions }, file.name, options.controls);
}

const entriesOf = (tables: Table<Column>[]) =>
  tables.flatMap((table) =>
    table.rows.map((row) => ({
      row: row.number,
      cells: row.cells,
      place: `${table.place}, row ${row.number}`,
      field: (column: Column) => cellOf(table, row, column),
    })),
  );
