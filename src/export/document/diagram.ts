import { type Diagrammed, isDrawable, layOut } from "../../diagram/layout.js";
import { svgOf } from "../../diagram/svg.js";
import { groupBy } from "../../domain/collections.js";
import { oneLine } from "../../text/plain-text.js";
import type { Diagram } from "./blocks.js";

/** The height of the room for a figure on a page, over its width. */
const PAGE_SHAPE = 1.25;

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
  return ["flowchart LR", ...zones, ...flows.map(({ id, from, to }) => `${from} -->|${id}| ${to}`)].join("\n  ");
}

/**
 * The elements that exchange data, in whichever direction prints larger. Arrows bear only their flows' ids, since
 * whole labels would shrink the drawing past reading. Null if there is nothing to draw, or too much.
 */
export async function figureOf({ elements, flows }: Diagrammed): Promise<Diagram | null> {
  const linked = new Set(flows.flatMap(({ from, to }) => [from, to]));
  const drawn = {
    elements: elements.filter(({ id }) => linked.has(id)),
    flows: flows.map((flow) => ({ ...flow, label: flow.id })),
  };
  if (flows.length === 0 || !isDrawable(drawn)) return null;
  const [down, right] = [await layOut(drawn, "down"), await layOut(drawn, "right")];
  const extent = ({ width, height }: typeof down): number => Math.max(width, height / PAGE_SHAPE);
  const layout = extent(right) < extent(down) ? right : down;
  return { kind: "diagram", svg: svgOf(layout), mermaid: mermaidOf(drawn), width: layout.width, height: layout.height };
}
