import { html } from "hono/html";
import { printable } from "../text/plain-text.js";
import { draw, type SvgNode } from "./draw.js";
import type { Layout } from "./geometry.js";
import { layOut } from "./layout.js";

const escaped = (text: string | number): string => String(html`${printable(String(text))}`);

function markupOf(node: SvgNode | string): string {
  if (typeof node === "string") return escaped(node);
  const attributes = Object.entries(node.attributes).map(([name, value]) => ` ${name}="${escaped(value)}"`);
  return `<${node.tag}${attributes.join("")}>${node.children.map(markupOf).join("")}</${node.tag}>`;
}

/** The diagram as a standalone SVG file, with no script, style or link. */
export const svgOf = (layout: Layout): string => markupOf(draw(layout));

/** The data-flow diagram of a system model, as SVG. */
export const diagramOf = async (...what: Parameters<typeof layOut>): Promise<string> => svgOf(await layOut(...what));
