import { byId, groupBy, sumOf } from "../../domain/collections.js";
import { ReqfuseError } from "../../domain/errors.js";
import { LIMITS } from "../../domain/limits.js";
import { leftOut, rowText } from "../../files/blocks.js";
import type { InputFile } from "../../files/input-file.js";
import type { Box } from "../boxes.js";
import type { DescriptionDocument } from "../formats.js";
import { diagramDocument } from "./diagram-blocks.js";
import { type Cell, pagesOf } from "./drawio-file.js";
import { diagramOf } from "./drawio-shapes.js";

/** Shapes that lie on one another are all compared with each other. */
const MOST_CELLS = 5000;

export function readDrawio(file: InputFile): DescriptionDocument {
  const diagrams = pagesOf(file).map(({ name, cells }, index) => {
    if (cells.length > MOST_CELLS) {
      throw new ReqfuseError(
        `${file.name} has a page that is over the limit of ${MOST_CELLS} shapes. Split the page.`,
        {
          code: "limit",
        },
      );
    }
    const placed = onPage(cells);
    const hidden = placed.filter(({ isVisible }) => !isVisible).map(({ label }) => label);
    const { rest, rows } = withoutTables(placed.filter(({ isVisible }) => isVisible));
    const diagram = diagramOf(rest, `${index}:`);
    return {
      ...diagram,
      notes: [...diagram.notes, ...rows],
      title: name,
      omissions: leftOut(file.name, "hidden shapes", hidden),
    };
  });
  return diagramDocument(diagrams);
}

/** The cells with their places on the page, and hidden if a group or layer that holds them is. */
function onPage(cells: Cell[]): Cell[] {
  const all = byId(cells);
  return cells.map((cell) => {
    const parents: Cell[] = [];
    for (let at = all.get(cell.parent); at && parents.length < LIMITS.nesting; at = all.get(at.parent))
      parents.push(at);
    const [x, y] = [sumOf(parents, ({ box }) => box.x0), sumOf(parents, ({ box }) => box.y0)];
    const moved = ({ x0, y0, x1, y1 }: Box): Box => ({ x0: x0 + x, y0: y0 + y, x1: x1 + x, y1: y1 + y });
    const { box, sourcePoint, targetPoint } = cell;
    const isVisible = [cell, ...parents].every((one) => one.isVisible);
    return {
      ...cell,
      isVisible,
      box: moved(box),
      sourcePoint: sourcePoint && moved(sourcePoint),
      targetPoint: targetPoint && moved(targetPoint),
    };
  });
}

/** A table, such as a legend or a list of assets, is text, though it is drawn from nested shapes. */
function withoutTables(cells: Cell[]): { rest: Cell[]; rows: string[] } {
  const children = groupBy(cells, ({ parent }) => parent);
  const inside = (cell: Cell): Cell[] => children.get(cell.id) ?? [];
  const attached = new Set(cells.flatMap(({ source, target }) => [source, target]));
  const partsOf = (table: Cell): Cell[] => [table, ...inside(table).flatMap((row) => [row, ...inside(row)])];
  const tables = cells.filter(
    (cell) =>
      /shape=table\b|tableLayout|stackLayout/.test(cell.style) &&
      partsOf(cell).every(({ id }) => !attached.has(id)) &&
      !/\bpool\b/.test(cell.style),
  );
  const parts = new Set(tables.flatMap(partsOf));
  const rowOf = (row: Cell): string => rowText([row, ...inside(row)].map(({ label }) => label).filter(Boolean));
  return {
    rest: cells.filter((cell) => !parts.has(cell)),
    rows: tables.map((table) => [table.label, ...inside(table).map(rowOf)].join("\n").trim()),
  };
}
