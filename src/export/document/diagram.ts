import type { Layout } from "../../diagram/geometry.js";
import { type Diagrammed, isDrawable, layOut } from "../../diagram/layout.js";
import { svgOf } from "../../diagram/svg.js";
import { groupBy, memoize } from "../../domain/collections.js";
import { oneLine } from "../../text/plain-text.js";
import { type Diagram, type OutlineBlock, paragraph } from "./blocks.js";

/** In pixels: past this width, or this height, a drawing's names print smaller than five points. */
const MOST = { width: 1280, height: 1550 };

/** More flows than this seldom fit with their labels, which take longest to lay out. */
const FEW_FLOWS = 30;

/** A quick layout is seldom more than this many times as wide or as tall as a compact one. */
const MOST_SHRINKAGE = 1.5;

const SHAPES =
  "Square boxes are people and outside parties, round ones applications and devices, and open ones data stores. A dashed line is a trust boundary.";

/** Whatever could end a label or be read as markup is written as its code. */
const label = (text: string): string =>
  `"${oneLine(text).replace(/[^\p{L}\p{N} ,.()/'-]/gu, (character) => `#${character.codePointAt(0)};`) || " "}"`;

/** The diagram as text, which GitHub and GitLab draw. */
function mermaidOf({ elements, flows }: Diagrammed): string {
  const node = ({ id, name, kind }: Diagrammed["elements"][number]): string =>
    kind === "data store"
      ? `${id}[(${label(name)})]`
      : kind === "application" || kind === "device"
        ? `${id}(${label(name)})`
        : `${id}[${label(name)}]`;
  const zones = [...groupBy(elements, ({ zone }) => zone)].flatMap(([zone, members], index) =>
    zone
      ? [`subgraph zone${index}[${label(zone)}]`, ...members.map((member) => `  ${node(member)}`), "end"]
      : members.map(node),
  );
  return [
    "flowchart LR",
    ...zones,
    ...flows.map(({ from, to, label: text }) => `${from} -->${text && `|${label(text)}|`} ${to}`),
  ].join("\n  ");
}

/** Each trust zone as one box, with the number of flows to each other one. */
function zonesOf({ elements, flows }: Diagrammed): Diagrammed {
  const zones = Array.from(
    groupBy(elements, ({ zone }) => zone || "No known zone"),
    ([name, members], index) => ({
      members,
      box: { id: `Z${index}`, name, kind: "place" as const, zone: "", otherNames: [], passages: [] },
    }),
  );
  const zoneOf = new Map(zones.flatMap(({ members, box }) => members.map(({ id }) => [id, box.id])));
  const names = new Map(zones.map(({ box }) => [box.id, box.name]));
  const crossing = flows
    .map((flow) => ({ ...flow, from: zoneOf.get(flow.from) ?? "", to: zoneOf.get(flow.to) ?? "" }))
    .filter(({ from, to }) => from !== to);
  const ways = [...groupBy(crossing, ({ from, to }) => `${from} ${to}`).values()];
  return {
    elements: zones.map(({ box }) => box),
    flows: ways.flatMap((way) =>
      way.slice(0, 1).map((flow) => ({ ...flow, label: `${way.length} to ${names.get(flow.to)}` })),
    ),
  };
}

const excessOf = ({ width, height }: Layout): number => Math.max(width / MOST.width, height / MOST.height);

/** A compact layout of many flows is slow, so it is made only if a quick one shows that it might fit. */
async function layOutForPage(model: Diagrammed, direction: "down" | "right"): Promise<Layout> {
  const quick = model.flows.length > FEW_FLOWS && (await layOut(model, direction, { quick: true }));
  return quick && excessOf(quick) > MOST_SHRINKAGE ? quick : layOut(model, direction);
}

/** In whichever direction prints larger, with how far it is over the size that can be read. */
async function drawn(model: Diagrammed): Promise<{ diagram: Diagram; excess: number }> {
  const [down, right] = [await layOutForPage(model, "down"), await layOutForPage(model, "right")];
  const layout = excessOf(right) < excessOf(down) ? right : down;
  const { width, height } = layout;
  return {
    diagram: { kind: "diagram", svg: svgOf(layout), mermaid: mermaidOf(model), width, height },
    excess: excessOf(layout),
  };
}

let last: { key: string; blocks: OutlineBlock[] } | undefined;

/** A layout can take seconds, and the system model seldom changes between two exports, so the last figure is kept. */
export async function figureOf({ elements, flows }: Diagrammed): Promise<OutlineBlock[]> {
  const key = JSON.stringify([elements, flows]);
  const blocks = last?.key === key ? last.blocks : await bestFigure({ elements, flows });
  last = { key, blocks };
  return structuredClone(blocks);
}

/** The most detailed diagram that can be read on a page, and its caption. Nothing if there is no flow to draw. */
async function bestFigure({ elements, flows }: Diagrammed): Promise<OutlineBlock[]> {
  const ends = new Set(flows.flatMap(({ from, to }) => [from, to]));
  const linked = elements.filter(({ id }) => ends.has(id));
  const unlabelled = { elements: linked, flows: flows.map((flow) => ({ ...flow, label: "" })) };
  const views: [Diagrammed, caption: string][] = [
    [{ elements: linked, flows }, `Data flows. ${SHAPES}`],
    [unlabelled, `Data flows, without labels. ${SHAPES}`],
    [
      zonesOf({ elements, flows }),
      `The number of data flows between trust zones. The ${flows.length} flows between elements are too many for one page.`,
    ],
  ];
  const draw = memoize(drawn);
  if (flows.length > FEW_FLOWS && isDrawable(unlabelled) && (await draw(unlabelled)).excess > 1) views.shift();
  let best: { diagram: Diagram; excess: number; caption: string } | undefined;
  for (const [model, caption] of views.filter(([view]) => view.flows.length > 0 && isDrawable(view))) {
    if (best && best.excess <= 1) break;
    best = { ...(await draw(model)), caption };
  }
  return best ? [best.diagram, ...paragraph(best.caption, "caption")] : [];
}
