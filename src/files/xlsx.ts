import { posix } from "node:path";
import type { Element } from "domhandler";
import { strFromU8, unzipSync } from "fflate";
import { checkArchive } from "./archive.js";
import { quoted } from "./header.js";
import { type InputFile, malformed } from "./input-file.js";
import { columnIndex, columnLetters, type Merge, MOST_CELLS, type Sheet, tooManyCells } from "./sheet.js";
import { type CellContext, isTrue, readCell, runsOf, stylesOf } from "./xlsx-cells.js";
import { elementsAt, parseXml } from "./xml.js";

type Parse = (visitors?: Parameters<typeof parseXml>[2]) => Element | undefined;

export async function workbookSheets(file: InputFile): Promise<Sheet[]> {
  try {
    await checkArchive(file);
    return sheetsOf(unzipSync(file.bytes, { filter: ({ name }) => /^xl\/.*\.(xml|rels)$/.test(name) }), file.name);
  } catch (error) {
    throw malformed(file.name, "XLSX", error);
  }
}

function sheetsOf(parts: Record<string, Uint8Array>, file: string): Sheet[] {
  const part =
    (target = ""): Parse =>
    (visitors) => {
      const path = posix.resolve("/xl", target).slice(1);
      const bytes = parts[path];
      // Each part is read once, however many sheets name it.
      delete parts[path];
      return bytes && parseXml(strFromU8(bytes), file, visitors);
    };
  const workbook = part("workbook.xml")();
  if (!workbook) throw new Error("it holds no workbook");
  const links = elementsAt(part("_rels/workbook.xml.rels")(), "Relationship").map(({ attribs }) => attribs);
  const linked = (type: string): Parse =>
    part(links.find(({ Type }) => Type?.endsWith(`/${type}`))?.Target ?? `${type}.xml`);
  const context: CellContext = {
    sharedStrings: [],
    styles: stylesOf(
      linked("styles")(),
      Object.keys(parts).some((path) => path.startsWith("xl/tables/")),
    ),
    from1904: elementsAt(workbook, "workbookPr").some(({ attribs }) => isTrue(attribs.date1904)),
  };
  linked("sharedStrings")({ si: (string) => context.sharedStrings.push(runsOf(string)) });

  const targets = new Map(links.map(({ Id, Target }) => [Id, Target]));
  const listed = elementsAt(workbook, "sheets", "sheet");
  let room = MOST_CELLS;
  return listed.map(({ attribs: { name = "", state = "", ...others } }) => {
    const place = listed.length > 1 ? `${file}, sheet ${quoted([name])}` : file;
    const link = Object.entries(others).find(([attribute]) => attribute.endsWith(":id"))?.[1];
    const { size, ...content } = readSheet(part(targets.get(link)), context, { place, room });
    room -= size;
    return { name, place, hidden: /hidden/i.test(state), ...content };
  });
}

function readSheet(parse: Parse, context: CellContext, { place, room }: { place: string; room: number }) {
  const rows: string[][] = [];
  const merges: Merge[] = [];
  const hiddenColumns: [number, number][] = [];
  const [hiddenRows, struckRows] = [new Set<number>(), new Set<number>()];
  const unseenCells = new Set<string>();
  let [row, width, uncalculated] = [-1, 0, false];

  function readRow(element: Element): void {
    row = element.attribs.r ? Number(element.attribs.r) - 1 : row + 1;
    if (isTrue(element.attribs.hidden)) hiddenRows.add(row);
    const cells: string[] = [];
    let column = -1;
    for (const cell of elementsAt(element, "c")) {
      column = cell.attribs.r ? positionOf(cell.attribs.r).column : column + 1;
      const { text, struck, isUnseen } = readCell(cell, context);
      if (struck) struckRows.add(row);
      uncalculated ||= !text && cell.attribs.t !== "str" && !struck && elementsAt(cell, "f").length > 0;
      if (!text) continue;
      width = Math.max(width, column + 1);
      if (Math.max(rows.length, row + 1) * width > room)
        throw tooManyCells(place, `${columnLetters(column)}${row + 1}`);
      cells[column] = text;
      if (isUnseen) unseenCells.add(`${row} ${column}`);
    }
    if (cells.length > 0) rows[row] = Array.from(cells, (text = "") => text);
  }

  parse({
    row: readRow,
    mergeCell: ({ attribs: { ref = "" } }) => {
      const [first, last = first] = ref.split(":").map(positionOf);
      if (first && last) merges.push({ top: first.row, left: first.column, bottom: last.row, right: last.column });
    },
    col: ({ attribs: { min, max, hidden } }) =>
      isTrue(hidden) && hiddenColumns.push([Number(min) - 1, Number(max) - 1]),
  });
  const empty: string[] = [];
  const grid = Array.from(rows, (cells = empty) => cells);
  return { grid, merges, hiddenRows, hiddenColumns, struckRows, unseenCells, uncalculated, size: rows.length * width };
}

function positionOf(address: string): { row: number; column: number } {
  const [, letters, row] = /^([A-Z]{1,3})(\d+)$/.exec(address.replaceAll("$", "")) ?? [];
  if (!letters) throw new Error(`${quoted([address])} is not a valid cell address`);
  return { row: Number(row) - 1, column: columnIndex(letters) };
}
