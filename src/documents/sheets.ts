import { type Block, type Document, rowText, tidy } from "../files/blocks.js";
import type { InputFile } from "../files/input-file.js";
import type { Sheet } from "../files/sheet.js";
import { sheetsIn } from "../files/sheets.js";

/** A workbook or a CSV file, with each sheet as a table. */
export async function readSheets(file: InputFile): Promise<Document> {
  // No column is expected by name, so a header is as wide as the middle row.
  const sheets = await sheetsIn(file, (grid) => {
    const widths = grid
      .filter((cells) => cells.some(Boolean))
      .map(({ length }) => length)
      .sort((a, b) => a - b);
    return widths[Math.floor(widths.length / 2)] ?? 1;
  });
  const shown = sheets.filter(({ hidden }) => !hidden);
  const blocks = shown.flatMap((sheet): Block[] => [
    ...(shown.length > 1 ? [{ kind: "heading" as const, text: sheet.name }] : []),
    ...rowsOf(sheet),
  ]);
  const omissions = sheets.flatMap(({ place, hidden, hiddenRows, hiddenColumns, unseenCells, struckRows }) => {
    const kinds = {
      "a hidden sheet": hidden,
      "hidden rows": hiddenRows?.size,
      "hidden columns": hiddenColumns?.length,
      "hidden text": unseenCells?.size,
      "struck-out text": struckRows?.size,
    };
    return Object.entries(kinds).flatMap(([kind, isThere]) => (isThere ? `${place}: left out ${kind}.` : []));
  });
  return { blocks, omissions };
}

function rowsOf({ grid, hiddenRows, hiddenColumns = [], unseenCells }: Sheet): Block[] {
  const isShown = (_: string, column: number): boolean =>
    !hiddenColumns.some(([first, last]) => first <= column && column <= last);
  const rows = grid
    .map((cells, row) =>
      Array.from(cells, (cell = "", column) => (unseenCells?.has(`${row} ${column}`) ? "" : tidy(cell))).filter(
        isShown,
      ),
    )
    .filter((cells, row) => !hiddenRows?.has(row) && cells.some(Boolean));
  // The rows above the first with several cells are titles.
  const top = Math.max(
    0,
    rows.findIndex((cells) => cells.filter(Boolean).length > 1),
  );
  return rows.map((cells, index) =>
    index < top
      ? { kind: "paragraph", text: cells.join("") }
      : { kind: "row", text: rowText(cells), cells, header: index > top ? rows[top] : undefined },
  );
}
