import type { ElementKind } from "../domain/system-model.js";
import {
  type Arrow,
  type Box,
  type ElementBox,
  LABEL_SIZE,
  type Layout,
  LINE_HEIGHT,
  NAME_SIZE,
  type Point,
} from "./geometry.js";
import { widthOf, wrap } from "./wrap.js";

/** An SVG element as data, so that a file and a page can each escape its text in their own way. */
export interface SvgNode {
  tag: string;
  attributes: Record<string, string | number>;
  children: (SvgNode | string)[];
}

const node = (tag: string, attributes: SvgNode["attributes"], ...children: SvgNode["children"]): SvgNode => ({
  tag,
  attributes,
  children,
});

const INK = "#1c2330";
const LINE = "#66748a";
const BOUNDARY = "#b4372f";

const round = (value: number): number => Math.round(value * 10) / 10;
const at = ({ x, y }: Point): string => `${round(x)},${round(y)}`;

const rect = (box: Box, attributes: SvgNode["attributes"]): SvgNode =>
  node("rect", { x: round(box.x), y: round(box.y), width: round(box.width), height: round(box.height), ...attributes });

const party = (box: Box) => [rect(box, { fill: "#f1f3f7", stroke: "#4a566a" })];
const rounded = (fill: string, stroke: string) => (box: Box) => [rect(box, { rx: 20, fill, stroke })];
const setting = (box: Box) => [rect(box, { rx: 8, fill: "#fff", stroke: LINE, "stroke-dasharray": "2 3" })];

function store(box: Box): SvgNode[] {
  const lines = `M${at(box)}h${box.width}m0,${box.height}h${-box.width}`;
  return [rect(box, { fill: "#fdf4dc" }), node("path", { d: lines, stroke: "#a87613", "stroke-width": 2 })];
}

/** A data-flow diagram's usual shapes: square for people and outside parties, round for processes, open for stores. */
const SHAPES: Record<ElementKind, (box: Box) => SvgNode[]> = {
  role: party,
  "outside party": party,
  application: rounded("#e4edff", "#3563d4"),
  device: rounded("#def5ef", "#17846f"),
  "data store": store,
  link: setting,
  place: setting,
};

/** Lines of text in the middle of a box. */
const lettering = ({ x, y, width, height, lines }: Box & { lines: string[] }, size: number): SvgNode[] =>
  lines.map((line, index) => {
    const drop = (index - (lines.length - 1) / 2) * size * LINE_HEIGHT + size * 0.35;
    return node("text", { x: round(x + width / 2), y: round(y + height / 2 + drop), "font-size": size }, line);
  });

/** A point a little way from a corner towards another. */
function nearCorner(corner: Point, other: Point): string {
  const [across, down] = [other.x - corner.x, other.y - corner.y];
  const share = Math.min(0.5, 8 / Math.hypot(across, down));
  return at({ x: corner.x + across * share, y: corner.y + down * share });
}

function roundedPath(points: Point[]): string {
  const steps = points.map((point, index) => {
    const [before, after] = [points[index - 1], points[index + 1]];
    if (!before) return `M${at(point)}`;
    return after ? `L${nearCorner(point, before)}Q${at(point)} ${nearCorner(point, after)}` : `L${at(point)}`;
  });
  return steps.join("");
}

/** Drawn as a shape, since Word ignores markers. `points` start at the tip. */
function arrowhead([tip, before]: Point[]): SvgNode[] {
  if (!tip || !before) return [];
  const degrees = round((Math.atan2(tip.y - before.y, tip.x - before.x) * 180) / Math.PI);
  return [node("path", { d: "M0,0l-9,-4v8z", fill: LINE, transform: `translate(${at(tip)}) rotate(${degrees})` })];
}

const line = ({ points, bothWays }: Arrow): SvgNode[] => [
  node("path", { d: roundedPath(points), fill: "none", stroke: LINE }),
  ...arrowhead(points.toReversed()),
  ...(bothWays ? arrowhead(points) : []),
];

const caption = ({ flows, label }: Arrow): SvgNode =>
  node(
    "g",
    { fill: "#3d4859" },
    node("title", {}, flows.map((flow) => `${flow.id} ${flow.label}`).join("\n")),
    rect(label, { rx: 3, fill: "#fff" }),
    ...lettering(label, LABEL_SIZE),
  );

function boundary(zone: Layout["zones"][number]): SvgNode[] {
  const { x, y } = zone;
  const [name = ""] = wrap(zone.name, { size: NAME_SIZE, width: zone.width - 40, maxLines: 1 });
  const tab = { x: x + 10, y: y + 6, width: 1.08 * widthOf(name, NAME_SIZE) + 8, height: 20 };
  return [
    rect(zone, { rx: 10, fill: "none", stroke: BOUNDARY, "stroke-dasharray": "7 5" }),
    rect(tab, { rx: 4, fill: "#fdeeec" }),
    node("g", { fill: BOUNDARY, "font-weight": "bold" }, ...lettering({ ...tab, lines: [name] }, NAME_SIZE)),
  ];
}

const shape = ({ element, ...box }: ElementBox): SvgNode =>
  node(
    "g",
    { "data-element": element.id, fill: INK },
    node("title", {}, `${element.id} ${element.name} (${element.kind})`),
    ...SHAPES[element.kind](box),
    ...lettering(box, NAME_SIZE),
  );

/** Drawn with attributes alone, so that it looks the same in a page, an editor and a word processor. */
export const draw = ({ width, height, zones, nodes, arrows }: Layout): SvgNode =>
  node(
    "svg",
    {
      xmlns: "http://www.w3.org/2000/svg",
      role: "img",
      "aria-label": "Data-flow diagram",
      width,
      height,
      viewBox: `0 0 ${width} ${height}`,
      "font-family": "Helvetica, Arial, sans-serif",
      "text-anchor": "middle",
      "stroke-width": 1.3,
    },
    node("rect", { width, height, fill: "#fff" }),
    ...arrows.flatMap(line),
    ...zones.flatMap(boundary),
    ...arrows.map(caption),
    ...nodes.map(shape),
  );
