import { byId, groupBy } from "../../domain/collections.js";
import { boxIndex } from "../box-index.js";
import { areaOf, type Box, contains } from "../boxes.js";
import { type Diagram, factsOf, innermost, kindOf } from "./diagram.js";
import type { Cell } from "./drawio-file.js";

/** In pixels: an arrow's loose end, or a caption, belongs to a shape this near. */
const NEAR = 15;

const isText = ({ style }: Cell): boolean => /^text\b|shape=note/.test(style);
const stencilOf = ({ style }: Cell): string =>
  [...style.matchAll(/(?:shape|resIcon|prIcon|image)=([^;]+)/g)].at(-1)?.[1] ?? "";
const hasHead = ({ style }: Cell, end: "start" | "end"): boolean =>
  (new RegExp(`${end}Arrow=(\\w+)`).exec(style)?.[1] ?? (end === "end" ? "classic" : "none")) !== "none";

/** A shape that holds others is a zone. Any other that has a name or an arrow is an element. */
export function diagramOf(cells: Cell[], prefix: string): Omit<Diagram, "title"> {
  const edges = cells.filter(({ isEdge }) => isEdge);
  const edgeIds = byId(edges);
  const vertices = cells.filter(({ isVertex, parent }) => isVertex && !edgeIds.has(parent));
  const children = groupBy(cells, ({ parent }) => parent);
  const shapes = vertices.filter((cell) => !isText(cell) && !/^group\b/.test(cell.style));
  const shapeSet = new Set(shapes);
  const shapesNear = boxIndex(shapes);
  const shapeAt = (point: Box | undefined): string | undefined =>
    point &&
    shapesNear(point, NEAR)
      .filter(({ box }) => !contains(inset(box), point))
      .sort((a, b) => areaOf(a.box) - areaOf(b.box))[0]?.id;
  const ends = new Map(
    edges.map((edge) => [edge, [edge.source ?? shapeAt(edge.sourcePoint), edge.target ?? shapeAt(edge.targetPoint)]]),
  );
  const attached = new Set([...ends.values()].flat());

  // A shape with no label of its own is often named by a text that lies on it or beside it.
  const captions = new Set(vertices.filter((cell) => isText(cell) && cell.label && !attached.has(cell.id)));
  const captionsNear = boxIndex([...captions]);
  const nameOf = (cell: Cell): string => {
    const caption = cell.label ? undefined : captionsNear(cell.box, NEAR).find((text) => captions.has(text));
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
    shapesNear(outer.box).some(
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
  const [namedNear, zonesNear] = [boxIndex(named), boxIndex(zones)];
  const zoneAround = (box: Box): string | undefined => innermost(zonesNear(box), box)?.name;

  const notesOn = groupBy(captions, ({ box }) => namedNear(box).find(({ isZone }) => !isZone)?.id);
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
      facts: [...factsOf({ within: zoneAround(zone.box) }), ...describe(zone)],
    })),
    elements: named
      .filter(({ id, isZone }) => !isZone || attached.has(id))
      .map((cell, index) => ({
        id: prefix + cell.id,
        name: cell.name || `Unnamed shape ${index + 1}`,
        kind: kindOf(`${stencilOf(cell)} ${cell.data.c4Type ?? ""}`),
        zone: zoneAround(cell.box) ?? "",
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
