import { wrapped } from "../broken-words.js";
import { LEADER, type PdfLine, type Stretch } from "./lines.js";

type Column = Pick<Stretch, "x0" | "x1">;

const MOST_COLUMNS = 50;

const meets = (a: Column, b: Column): boolean => a.x0 <= b.x1 && b.x0 <= a.x1;

/** Finds tables that have no rules by their columns, so that a cell stays under its header though others are empty. */
export function withAlignedTables(lines: PdfLine[]): PdfLine[] {
  const result: PdfLine[] = [];
  for (let start = 0; start < lines.length; ) {
    const { members, columns } = tableFrom(lines, start);
    result.push(...(members.length > 1 ? rowsOf(members, columns) : lines.slice(start, start + 1)));
    start += Math.max(1, members.length);
  }
  return result;
}

/** Takes lines while each of their stretches lies in one column at most. */
function tableFrom(lines: PdfLine[], start: number): { members: PdfLine[]; columns: Column[] } {
  const members: PdfLine[] = [];
  let columns: Column[] = [];
  for (let at = start; ; at++) {
    const [next, above] = [lines[at], members.at(-1)];
    const line = next && next.size === above?.size ? withMarkerAsCell(next, columns) : next;
    if (!line || line.stretches.length < (above ? 1 : 2) || line.text.includes(LEADER) || columns.length > MOST_COLUMNS)
      break;
    const drop = above ? above.y - line.y : 0;
    const isLone = line.stretches.length === 1;
    const spansColumns = line.stretches.some(
      (stretch) => columns.filter((column) => meets(column, stretch)).length > 1,
    );
    if (spansColumns || Math.abs(drop) > (isLone ? 2.2 : 4) * line.size || (isLone && line.size > (above?.size ?? 0)))
      break;
    for (const { x0, x1 } of line.stretches) {
      const own = columns.find((column) => meets(column, { x0, x1 })) ?? { x0, x1 };
      columns = [...columns.filter((column) => column !== own), { x0: Math.min(own.x0, x0), x1: Math.max(own.x1, x1) }];
    }
    members.push(line);
  }
  return { members, columns: columns.sort((a, b) => a.x0 - b.x0) };
}

/** What looked like a section's number is a cell, such as a port or an id, if the words after it keep to another column. */
function withMarkerAsCell(line: PdfLine, columns: Column[]): PdfLine {
  const [marker, words] = line.stretches[0]?.parts ?? [];
  if (!marker || !words || !/[\p{L}\p{N}]/u.test(marker.text)) return line;
  const keepsTo = ({ x0, x1 }: Column): boolean => Math.abs(words.x0 - x0) < 1 || (x0 < words.x0 && words.x1 < x1 + 1);
  const [first, second] = [columns.find((column) => meets(column, marker)), columns.find(keepsTo)];
  return first && second && first !== second ? { ...line, stretches: [marker, words] } : line;
}

/** A line close under another, with nothing in the first column, is the rest of cells that wrap. */
function rowsOf(lines: PdfLine[], columns: Column[]): PdfLine[] {
  const rows: (PdfLine & { cells: string[] })[] = [];
  for (const [index, line] of lines.entries()) {
    const cells = columns.map((column) =>
      line.stretches
        .filter((stretch) => meets(column, stretch))
        .map(({ text }) => text)
        .join(" "),
    );
    const open = rows.at(-1);
    const isClose = (lines[index - 1]?.y ?? Infinity) - line.y < 1.35 * line.size;
    const continues = cells.every((text, at) => !text || (open?.cells[at]?.length ?? 2) !== 1);
    if (open && isClose && !cells[0] && continues) {
      open.cells = open.cells.map((text, at) => (cells[at] ? wrapped(text, cells[at]) : text));
    } else rows.push({ ...line, cells });
  }
  return rows.map((row, index) => ({ ...row, header: index ? rows[0]?.cells : undefined }));
}
