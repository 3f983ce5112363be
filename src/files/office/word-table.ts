import type { Element } from "domhandler";
import { childAt, descendants } from "../markup.js";
import { settingOf } from "./word-styles.js";

interface Cell {
  html: string;
  columns: number;
  rows: number;
}

/** Word writes a cell that spans rows as one that begins a merge, and an empty one in each row below. */
export function tableHtml(table: Element, contentOf: (cell: Element) => string): string {
  const above = new Map<number, Cell>();
  const kept = descendants(table, "w:tr").filter((row) => !childAt(row, "w:trPr", "w:del"));
  const rows = kept.map((row) => {
    let column = Number(settingOf(row, "w:trPr", "w:gridBefore")) || 0;
    const cells: Cell[] = column ? [{ html: "", columns: column, rows: 1 }] : [];
    for (const element of descendants(row, "w:tc")) {
      const columns = Number(settingOf(element, "w:tcPr", "w:gridSpan")) || 1;
      const merge = childAt(element, "w:tcPr", "w:vMerge");
      const continued = merge && settingOf(merge) !== "restart" && above.get(column);
      if (continued) continued.rows++;
      else {
        const cell = { html: contentOf(element), columns, rows: 1 };
        above.set(column, cell);
        cells.push(cell);
      }
      column += columns;
    }
    return cells;
  });
  const cellHtml = ({ html, columns, rows }: Cell): string => `<td colspan=${columns} rowspan=${rows}>${html}</td>`;
  return `<table>${rows.map((cells) => `<tr>${cells.map(cellHtml).join("")}</tr>`).join("")}</table>`;
}
