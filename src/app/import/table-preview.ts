import { CONTROL_COLUMNS } from "../../catalogs/columns.js";
import { dataOf, openSource, TABLE } from "../../catalogs/source.js";
import { readInput } from "../../files/input-file.js";
import type { TableLayout } from "../../files/sheet.js";
import { previewTable, type TablePreview } from "../../files/table-preview.js";
import { IMPORT_COLUMNS } from "./readers/columns.js";
import { inputOf } from "./readers/input.js";

/** The top of a catalogue or of a file to import, or null if it is no table. */
export async function previewSheet(
  source: string,
  use: "controls" | "import",
  layout: TableLayout,
): Promise<TablePreview | null> {
  if (use === "controls") {
    const file = await openSource(source);
    return (await dataOf(file)) === TABLE ? previewTable(file, CONTROL_COLUMNS, layout) : null;
  }
  const { file, syntax } = await inputOf(await readInput(source));
  return syntax === "table" ? previewTable(file, IMPORT_COLUMNS, layout) : null;
}
