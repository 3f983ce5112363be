import { type ChildNode, type Element, isTag, isText } from "domhandler";
import { type Block, rowText, tidy } from "./blocks.js";
import type { InputFile } from "./input-file.js";
import { childElements, parseMarkup } from "./markup.js";
import { textOf } from "./text.js";

const names = (list: string): Set<string> => new Set(list.split(" "));

const UNSEEN = names("title script style template noscript nav iframe");
const INLINE = names(
  "a abbr b bdi bdo big br cite code del dfn em font i img input ins kbd label mark q s samp small span strike strong sub sup time tt u var wbr",
);
const BLOCKS = names(
  "address article aside blockquote body caption center col colgroup dd details div dl dt figcaption figure footer h1 h2 h3 h4 h5 h6 head header hr html li link main meta ol p picture pre section source summary svg table tbody td tfoot th thead tr ul video",
);

/** Stands for `<br>` until white space has been collapsed. */
const LINE_BREAK = "\u2028";

export const isShownTag = (name: string): boolean => [INLINE, BLOCKS].some((set) => set.has(name));
export const isUnseenTag = (name: string): boolean => UNSEEN.has(name);

export const htmlBlocks = (html: string, place: string): Block[] => [...blocksOf(parseMarkup(html, { place }), 0)];

export const htmlFileBlocks = (file: InputFile): Block[] => htmlBlocks(textOf(file), file.name);

function* blocksOf(nodes: ChildNode[], depth: number): Generator<Block> {
  let inline: ChildNode[] = [];
  for (const node of nodes) {
    if (isTag(node) && !isInline(node)) {
      yield* paragraphOf(inline);
      inline = [];
      yield* blocksOfElement(node, depth);
    } else inline.push(node);
  }
  yield* paragraphOf(inline);
}

/** Editors wrap whole documents in a `<b>` or a `<font>`, and Word ends each paragraph with an `<o:p>`. */
const isInline = (element: Element): boolean =>
  !BLOCKS.has(element.name) && element.children.every((child) => !isTag(child) || isInline(child));

function* blocksOfElement(element: Element, depth: number): Generator<Block> {
  const { name, children } = element;
  if (isUnseen(element)) return;
  if (/^h[1-6]$/.test(name)) yield* unlessEmpty({ kind: "heading", level: Number(name[1]), text: lineOf(children) });
  else if (name === "pre")
    yield* unlessEmpty({
      kind: "code",
      text: rawText(children).replaceAll(LINE_BREAK, "\n").replaceAll("\u200b", "").trim(),
    });
  else if (name === "ul" || name === "ol") yield* itemsOf(element, depth + 1);
  else if (name === "table" && !holdsHeading(element)) yield* rowsOf(element);
  else yield* blocksOf(children, depth);
}

const isUnseen = ({ name, attribs }: Element): boolean => UNSEEN.has(name) || "hidden" in attribs;

/** Such a table lays out the page, and holds no data. */
const holdsHeading = ({ children }: Element): boolean =>
  children.some((child) => isTag(child) && (/^h[12]$/.test(child.name) || holdsHeading(child)));

const unlessEmpty = (block: Block): Block[] => (block.text ? [block] : []);

const paragraphOf = (nodes: ChildNode[]): Block[] =>
  unlessEmpty({ kind: "paragraph", text: rawText(nodes).split(LINE_BREAK).map(tidy).filter(Boolean).join("\n") });

function* itemsOf(list: Element, depth: number): Generator<Block> {
  let number = Number(list.attribs.start) || 1;
  for (const child of list.children) {
    const isItem = isTag(child) && child.name === "li";
    let marker = isItem ? (list.name === "ol" ? `${number++}. ` : "- ") : "";
    for (const block of blocksOf([child], depth)) {
      yield marker && block.kind === "paragraph" ? { kind: "item", level: depth, text: marker + block.text } : block;
      marker = "";
    }
  }
}

function* rowsOf(table: Element): Generator<Block> {
  let header: string[] | undefined;
  const spans: { text: string; rows: number }[] = [];
  for (const part of table.children.filter(isTag)) {
    const rows = part.name === "tr" ? [part] : childElements(part, "tr");
    if (rows.length === 0) yield* paragraphOf([part]);
    for (const row of rows) {
      const cells = cellsOf(row, spans);
      if (!cells.some(Boolean)) continue;
      yield { kind: "row", text: rowText(cells), cells, header };
      header ??= cells;
    }
  }
}

/** A cell that spans rows is repeated in each, so that every row reads alone and stays under its headers. */
function cellsOf(row: Element, spans: { text: string; rows: number }[]): string[] {
  const cells: string[] = [];
  const takeSpans = (): void => {
    for (let span = spans[cells.length]; span && span.rows > 0; span = spans[cells.length]) {
      span.rows--;
      cells.push(span.text);
    }
  };
  for (const { children, attribs } of childElements(row, "td", "th")) {
    takeSpans();
    const text = lineOf(children);
    const rows = (Number(attribs.rowspan) || 1) - 1;
    const columns = Math.min(Math.max(Number(attribs.colspan) || 1, 1), 20);
    for (let column = 0; column < columns; column++) {
      spans[cells.length] = { text: column ? "" : text, rows };
      cells.push(column ? "" : text);
    }
  }
  takeSpans();
  return cells;
}

const lineOf = (nodes: ChildNode[]): string => tidy(rawText(nodes));

const rawText = (nodes: ChildNode[]): string => nodes.map(rawTextOfNode).join("");

function rawTextOfNode(node: ChildNode): string {
  if (isText(node)) return node.data;
  if (!isTag(node) || isUnseen(node)) return "";
  if (node.name === "br") return LINE_BREAK;
  if (node.name === "img") return node.attribs.alt ? ` [image: ${node.attribs.alt}] ` : "";
  const text = rawText(node.children);
  // Struck-out text says the opposite without its marks.
  if (["s", "del", "strike"].includes(node.name)) return `~~${text}~~`;
  if (node.name === "sup" && /^[-−]?\d+$/.test(text)) return `^${text}`;
  if (node.name === "li") return ` - ${text}${LINE_BREAK}`;
  return BLOCKS.has(node.name) ? ` ${text}${LINE_BREAK}` : text;
}
