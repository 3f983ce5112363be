import { byId, groupBy } from "../../domain/collections.js";
import { ReqfuseError } from "../../domain/errors.js";
import { LIMITS } from "../../domain/limits.js";
import { leftOut, rowText } from "../../files/blocks.js";
import type { InputFile } from "../../files/input-file.js";
import { areaOf, type Box, contains, touches } from "../boxes.js";
import type { DescriptionDocument } from "../formats.js";
import { type Diagram, factsOf, innermost, kindOf } from "./diagram.js";
import { diagramDocument } from "./diagram-blocks.js";
import { type Cell, pagesOf } from "./drawio-file.js";

/** Each shape is compared with every other. */
const MOST_CELLS = 5000;
/** In pixels: an arrow's loose end, or a caption, belongs to a shape this near. */
const NEAR = 15;

export function readDrawio(file: InputFile): DescriptionDocument {
  const diagrams = pagesOf(file).map(({ name, cells }, index) => {
    if (cells.length > MOST_CELLS) {
      throw new ReqfuseError(`${file.name} has a page with over the limit of ${MOST_CELLS} shapes. Split the page.`, {
        code: "limit",
      });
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
    const [x, y] = [
      parents.reduce((sum, { box }) => sum + box.x0, 0),
      parents.reduce((sum, { box }) => sum + box.y0, 0),
    ];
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

const isText = ({ style }: Cell): boolean => /^text\b|shape=note/.test(style);
const stencilOf = ({ style }: Cell): string =>
  [...style.matchAll(/(?:shape|resIcon|prIcon|image)=([^;]+)/g)].at(-1)?.[1] ?? "";
const hasHead = ({ style }: Cell, end: "start" | "end"): boolean =>
  (new RegExp(`${end}Arrow=(\\w+)`).exec(style)?.[1] ?? (end === "end" ? "classic" : "none")) !== "none";

function diagramOf(cells: Cell[], prefix: string): Omit<Diagram, "title"> {
  const edges = cells.filter(({ isEdge }) => isEdge);
  const edgeIds = byId(edges);
  const vertices = cells.filter(({ isVertex, parent }) => isVertex && !edgeIds.has(parent));
  const children = groupBy(cells, ({ parent }) => parent);
  const shapes = vertices.filter((cell) => !isText(cell) && !/^group\b/.test(cell.style));
  const shapeSet = new Set(shapes);
  const shapeAt = (point: Box | undefined): string | undefined =>
    point &&
    shapes
      .filter(({ box }) => touches(box, point, NEAR) && !contains(inset(box), point))
      .sort((a, b) => areaOf(a.box) - areaOf(b.box))[0]?.id;
  const ends = new Map(
    edges.map((edge) => [edge, [edge.source ?? shapeAt(edge.sourcePoint), edge.target ?? shapeAt(edge.targetPoint)]]),
  );
  const attached = new Set([...ends.values()].flat());

  // A shape with no label of its own is often named by a text that lies on it or beside it.
  const captions = new Set(vertices.filter((cell) => isText(cell) && cell.label && !attached.has(cell.id)));
  const nameOf = (cell: Cell): string => {
    const caption = cell.label ? undefined : [...captions].find(({ box }) => touches(box, cell.box, NEAR));
    if (caption) captions.delete(caption);
    return (
      cell.title ||
      caption?.label ||
      stencilOf(cell)
        .replace(/\.(svg|png)$/, "")
        .split(/[./]/)
        .at(-1)
        ?.replaceAll("_", " ") ||
      ""
    );
  };
  const holds = (outer: Cell): boolean =>
    shapes.some(
      (inner) =>
        (inner.label || attached.has(inner.id)) &&
        areaOf(inner.box) < areaOf(outer.box) &&
        contains(outer.box, inner.box),
    );
  const named = vertices
    .filter((cell) => attached.has(cell.id) || (shapeSet.has(cell) && (cell.label || stencilOf(cell) || holds(cell))))
    .sort((a, b) => areaOf(a.box) - areaOf(b.box))
    .map((cell) => ({ ...cell, name: nameOf(cell), isZone: holds(cell) }));
  const zones = named.filter(({ isZone, name }) => isZone && name);

  const notesOn = groupBy(captions, ({ box }) => named.find((cell) => !cell.isZone && touches(cell.box, box))?.id);
  const describe = ({ id, label, title, data }: Cell): string[] =>
    factsOf({ description: label.slice(title.length), notes: notesOn.get(id)?.map((note) => note.label), ...data });

  const flows = edges.map((edge) => {
    const [source = "", target = ""] = ends.get(edge) ?? [];
    const [back, forth] = [hasHead(edge, "start"), hasHead(edge, "end")];
    const [from, to] = back && !forth ? [target, source] : [source, target];
    const label = [edge, ...(children.get(edge.id) ?? [])]
      .map((cell) => cell.label)
      .filter(Boolean)
      .join(", ");
    const arrow = back && forth ? ("↔" as const) : back || forth ? ("→" as const) : ("—" as const);
    return { id: prefix + edge.id, from: prefix + from, to: prefix + to, label, arrow, facts: factsOf(edge.data) };
  });
  return {
    notes: notesOn.get(undefined)?.map(({ label }) => label) ?? [],
    zones: zones.map((zone) => ({
      name: zone.name,
      facts: [...factsOf({ within: innermost(zones, zone.box)?.name }), ...describe(zone)],
    })),
    elements: named
      .filter(({ id, isZone }) => !isZone || attached.has(id))
      .map((cell, index) => ({
        id: prefix + cell.id,
        name: cell.name || `Unnamed shape ${index + 1}`,
        kind: kindOf(`${stencilOf(cell)} ${cell.data.c4Type ?? ""}`),
        zone: innermost(zones, cell.box)?.name ?? "",
        facts: describe(cell),
      })),
    flows: flows.filter(({ from, to, label }) => label || from !== prefix || to !== prefix),
    threats: [],
  };
}

/** The part of a box that is well inside its outline. An arrow that ends there only passes over it. */
const inset = ({ x0, y0, x1, y1 }: Box): Box => ({
  x0: x0 + 4 * NEAR,
  y0: y0 + 4 * NEAR,
  x1: x1 - 4 * NEAR,
  y1: y1 - 4 * NEAR,
});
