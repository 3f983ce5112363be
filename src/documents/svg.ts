import { type ChildNode, type Element, isTag, Text } from "domhandler";
import { DomUtils } from "htmlparser2";
import { tidy } from "../files/blocks.js";
import { sheetsOf } from "../files/html/sheets.js";
import { stylesOf } from "../files/html/styles.js";
import { parseMarkup, textIn } from "../files/markup.js";

const PAINT = /^(fill|stroke|font|marker|text-anchor|opacity|display|visibility)/;

/**
 * The canvas draws no style sheet and no embedded HTML, which would turn Visio's shapes black and lose Mermaid's labels.
 * This writes the same picture with attributes and plain text.
 */
export function withPlainStyles(svg: Uint8Array): Buffer {
  const place = "An SVG image";
  const nodes = parseMarkup(Buffer.from(svg).toString(), { place, xml: true }).filter(isTag);
  const styleOf = stylesOf(sheetsOf(nodes).sheets, place, PAINT);

  function simplify(node: ChildNode, inheritedSize: number): void {
    if (!isTag(node)) return;
    if (node.name === "foreignObject") asText(node);
    Object.assign(node.attribs, styleOf(node));
    const written = node.attribs["font-size"] ?? "";
    const size = (Number.parseFloat(written) || 1) * (/^$|em$/.test(written) ? inheritedSize : 1);
    for (const [name, value] of Object.entries(node.attribs)) {
      if (/^-?[\d.]+em$/.test(value))
        node.attribs[name] = String(name === "font-size" ? size : Number.parseFloat(value) * size);
    }
    if (node.name === "switch") node.name = "g";
    for (const child of node.children) simplify(child, size);
  }
  for (const node of nodes) simplify(node, 16);
  return Buffer.from(DomUtils.getOuterHTML(nodes, { xmlMode: true }));
}

/** In a `<switch>`, plain text already follows it. */
function asText(label: Element): void {
  const [x = 0, y = 0, width = 0, height = 0] = ["x", "y", "width", "height"].map(
    (name) => Number(label.attribs[name]) || 0,
  );
  label.children = "requiredFeatures" in label.attribs ? [] : [new Text(tidy(textIn(label)))];
  label.name = "text";
  label.attribs = {
    x: String(x + width / 2),
    y: String(y + height / 2 + 5),
    "text-anchor": "middle",
    "font-size": "14",
    fill: "black",
  };
}
