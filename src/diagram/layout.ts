import { createRequire } from "node:module";
import type { ELK, ElkExtendedEdge, ElkNode } from "elkjs";
import { groupBy, sumOf, unique } from "../domain/collections.js";
import { ReqfuseError } from "../domain/errors.js";
import { type Flow, nameKey, type SystemModel } from "../domain/system-model.js";
import { blocksOf, nodesIn } from "./blocks.js";
import { type Box, LABEL_SIZE, type Layout, LINE_HEIGHT } from "./geometry.js";
import { widthOf, wrap } from "./wrap.js";

export type Diagrammed = Pick<SystemModel, "elements" | "flows">;

/** Past this, nobody could follow a line, and the layout takes many seconds. */
const MOST_FLOWS = 150;

export const isDrawable = ({ flows }: Diagrammed): boolean => flows.length <= MOST_FLOWS;

/** Network simplex places nodes most compactly, but past this many arrows it takes seconds. */
const MOST_ARROWS_FOR_SIMPLEX = 80;

const SPACING = {
  "elk.spacing.nodeNode": "18",
  "elk.spacing.edgeNode": "14",
  "elk.spacing.edgeEdge": "9",
  "elk.layered.spacing.nodeNodeBetweenLayers": "14",
  "elk.layered.spacing.edgeNodeBetweenLayers": "14",
  "elk.layered.spacing.edgeEdgeBetweenLayers": "9",
};

const DIAGRAM_OPTIONS = {
  ...SPACING,
  "elk.algorithm": "layered",
  "elk.hierarchyHandling": "INCLUDE_CHILDREN",
  "elk.json.edgeCoords": "ROOT",
  "elk.json.shapeCoords": "ROOT",
  "elk.padding": "[top=20,left=20,bottom=20,right=20]",
};

const ZONE_OPTIONS = { ...SPACING, "elk.padding": "[top=34,left=16,bottom=16,right=16]" };

const boxOf = ({ x = 0, y = 0, width = 0, height = 0 }: Partial<Box> = {}): Box => ({ x, y, width, height });

/**
 * Puts the zones that mostly send before those that mostly receive, and tells the flows that run against that order.
 * These are laid out reversed, since ELK would otherwise lead them around the outside of both zones.
 */
function backwardTest({ elements, flows }: Diagrammed): (flow: Flow) => boolean {
  const zoneOf = new Map(elements.map(({ id, zone }) => [id, nameKey(zone)]));
  const ends = flows.map(({ from, to }) => [zoneOf.get(from) ?? "", zoneOf.get(to) ?? ""]);
  const order: string[] = [];
  for (let left = unique(ends.flat()); left.length > 0; left = left.filter((zone) => !order.includes(zone))) {
    const among = ends.filter((zones) => !zones.some((zone) => order.includes(zone)));
    const surplus = (zone: string): number => sumOf(among, ([from, to]) => Number(from === zone) - Number(to === zone));
    order.push(left.reduce((best, zone) => (surplus(zone) > surplus(best) ? zone : best)));
  }
  const placeOf = (element: string): number => order.indexOf(zoneOf.get(element) ?? "");
  return ({ from, to }) => placeOf(from) > placeOf(to);
}

function edgeOf(flows: Flow[], isBackward: (flow: Flow) => boolean) {
  const first = flows[0] as Flow;
  const texts = unique(flows.map(({ label }) => label));
  const lines = texts.flatMap((text) => wrap(text, { size: LABEL_SIZE, width: 124, maxLines: 4 }));
  const label = {
    // ELK places no label that lacks a text.
    text: first.id,
    width: Math.max(0, ...lines.map((line) => widthOf(line, LABEL_SIZE))),
    height: lines.length * LABEL_SIZE * LINE_HEIGHT + 4,
    layoutOptions: { "elk.edgeLabels.inline": "true" },
  };
  const reversed = isBackward(first);
  const [source, target] = reversed ? [first.to, first.from] : [first.from, first.to];
  const edge: ElkExtendedEdge = {
    id: `flow ${first.id}`,
    sources: [`element ${source}`],
    targets: [`element ${target}`],
    labels: lines.length > 0 ? [label] : [],
  };
  return { edge, reversed, lines, flows, bothWays: flows.some(({ from }) => from !== first.from) };
}

/**
 * Places the elements in layers, each inside its zone, and routes the flows around them. The same model gives the same
 * layout. A quick one is less compact.
 */
export async function layOut(
  model: Diagrammed,
  direction: "down" | "right" = "down",
  { quick = false } = {},
): Promise<Layout> {
  if (!isDrawable(model))
    throw new ReqfuseError(`A diagram can show at most ${MOST_FLOWS} flows. Choose one element to see only its flows.`);
  const { elements, flows } = model;
  const isBackward = backwardTest(model);
  const linked = new Set(flows.flatMap(({ from, to }) => [from, to]));
  const pairs = [...groupBy(flows, ({ from, to }) => [from, to].sort().join(" ")).values()].map((shared) =>
    edgeOf(shared, isBackward),
  );
  const placement = {
    "elk.layered.nodePlacement.strategy":
      quick || pairs.length > MOST_ARROWS_FOR_SIMPLEX ? "LINEAR_SEGMENTS" : "NETWORK_SIMPLEX",
  };
  const groups = Array.from(
    groupBy(elements, ({ zone }) => nameKey(zone)),
    ([key, members]) => ({
      id: `zone ${key}`,
      name: members[0]?.zone.trim() ?? "",
      layoutOptions: { ...ZONE_OPTIONS, ...placement },
      children: blocksOf(members, linked),
    }),
  );
  const graph: ElkNode = {
    id: "diagram",
    layoutOptions: { ...DIAGRAM_OPTIONS, ...placement, "elk.direction": direction.toUpperCase() },
    children: groups.flatMap((group): ElkNode[] => (group.name ? [group] : group.children)),
    edges: pairs.map(({ edge }) => edge),
  };
  // ELK is large, so it loads on demand. It writes its results into the graph.
  const Elk: new () => ELK = createRequire(import.meta.url)("elkjs/lib/elk.bundled.js");
  await new Elk().layout(graph);
  return {
    width: Math.ceil(graph.width ?? 0),
    height: Math.ceil(graph.height ?? 0),
    zones: groups.filter(({ name }) => name).map((zone) => ({ ...boxOf(zone as ElkNode), name: zone.name })),
    nodes: groups.flatMap(({ children }) => children.flatMap(nodesIn)),
    arrows: pairs.map(({ edge: { sections = [], labels = [] }, reversed, lines, ...arrow }) => {
      const points = sections.flatMap(({ startPoint, bendPoints = [], endPoint }) => [
        startPoint,
        ...bendPoints,
        endPoint,
      ]);
      return { ...arrow, points: reversed ? points.reverse() : points, label: { ...boxOf(labels[0]), lines } };
    }),
  };
}
