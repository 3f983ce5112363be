import { type ChildNode, type Element, isTag } from "domhandler";
import { type Block, type Document, leftOut } from "./blocks.js";
import { asShown, type Surroundings, UNSEEN_TAGS } from "./html/appearance.js";
import { BLOCK_TAGS, codeOf, itemsIn, lineOf, linesOf, withImages } from "./html/inline.js";
import { rowBlocks, type SpanBudget, spanBudget } from "./html/table.js";
import { childElements, parseMarkup } from "./markup.js";

const INLINE_TAGS = new Set(
  "a abbr b bdi bdo big br cite code del dfn em font i img input ins kbd label mark q s samp small span strike strong sub sup time tt u var wbr".split(
    " ",
  ),
);

export const isShownTag = (name: string): boolean => INLINE_TAGS.has(name) || BLOCK_TAGS.has(name);
export const isUnseenTag = (name: string): boolean => UNSEEN_TAGS.has(name);

interface Context {
  /** How many lists are open. */
  depth: number;
  spend: SpanBudget;
}

/**
 * Reads what a page shows. The readers of other formats write HTML and end here, and give an item that brings its own
 * marker as `<p data-item="DEPTH">`.
 */
export function readHtml(html: string, place: string, surroundings: Surroundings = {}): Document {
  const { nodes, hidden, comments } = asShown(parseMarkup(html, { place }), place, surroundings);
  const blocks = [...blocksOf(nodes, { depth: 0, spend: spanBudget(place, html.length) })];
  return { blocks, omissions: [...leftOut(place, "hidden text", hidden), ...leftOut(place, "comments", comments)] };
}

function* blocksOf(nodes: ChildNode[], context: Context): Generator<Block> {
  let inline: ChildNode[] = [];
  for (const node of nodes) {
    if (isTag(node) && !isInline(node)) {
      yield* paragraphOf(inline);
      inline = [];
      yield* blocksOfElement(node, context);
    } else inline.push(node);
  }
  yield* paragraphOf(inline);
}

/** Editors wrap whole documents in a `<b>` or a `<font>`, and Word ends each paragraph with an `<o:p>`. */
const isInline = (element: Element): boolean =>
  !BLOCK_TAGS.has(element.name) && element.children.every((child) => !isTag(child) || isInline(child));

function blocksOfElement(element: Element, context: Context): Iterable<Block> {
  const { name, attribs, children } = element;
  const depth = Number(attribs["data-item"]);
  if (/^h[1-6]$/.test(name))
    return withImages({ kind: "heading", level: Number(name[1]), text: lineOf(children) }, children);
  if (depth >= 1 && depth <= 9) return withImages({ kind: "item", level: depth, text: linesOf(children) }, children);
  if (name === "pre") return withImages({ kind: "code", text: codeOf(children) }, children);
  if (name === "svg") return paragraphOf([element]);
  if (name === "ul" || name === "ol") return listOf(element, { ...context, depth: context.depth + 1 });
  if (name === "table" && !laysOutPage(element)) return tableOf(element, context);
  return blocksOf(children, context);
}

/** Such a table holds headings, and no data. */
const laysOutPage = ({ children }: Element): boolean =>
  children.some((child) => isTag(child) && (/^h[12]$/.test(child.name) || laysOutPage(child)));

const paragraphOf = (nodes: ChildNode[]): Block[] => withImages({ kind: "paragraph", text: linesOf(nodes) }, nodes);

function* listOf(list: Element, context: Context): Generator<Block> {
  for (let { node, marker } of itemsIn(list)) {
    for (const block of blocksOf([node], context)) {
      const isItem = marker && block.kind === "paragraph" && block.text;
      yield isItem ? { ...block, kind: "item", level: context.depth, text: marker + block.text } : block;
      marker = "";
    }
  }
}

function tableOf(table: Element, { spend }: Context): Block[] {
  const parts = table.children.filter(isTag);
  const rowsIn = (part: Element): Element[] => (part.name === "tr" ? [part] : childElements(part, "tr"));
  const captions = parts.filter((part) => rowsIn(part).length === 0);
  return [...paragraphOf(captions), ...rowBlocks(parts.flatMap(rowsIn), spend)];
}
