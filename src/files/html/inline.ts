import { type ChildNode, type Element, isTag, isText } from "domhandler";
import { DomUtils } from "htmlparser2";
import { type Block, type ImageLink, tidy } from "../blocks.js";
import { listNumber } from "../list-numbers.js";
import { joinStruck, lowered, raised } from "../marks.js";

export const BLOCK_TAGS = new Set(
  "address article aside blockquote body caption center col colgroup dd details div dl dt figcaption figure footer h1 h2 h3 h4 h5 h6 head header hr html li link main meta ol p picture pre section source summary svg table tbody td tfoot th thead tr ul video ac:task".split(
    " ",
  ),
);

/** Stands for `<br>` until white space has been collapsed. */
const LINE_BREAK = "\u2028";

const LIST_STYLES: Record<string, string> = { a: "lower-alpha", A: "upper-alpha", i: "lower-roman", I: "upper-roman" };

export const lineOf = (nodes: ChildNode[]): string => joinStruck(tidy(rawText(nodes)));

export const linesOf = (nodes: ChildNode[]): string =>
  joinStruck(rawText(nodes).split(LINE_BREAK).map(tidy).filter(Boolean).join("\n"));

export const codeOf = (nodes: ChildNode[]): string =>
  rawText(nodes).replaceAll(LINE_BREAK, "\n").replaceAll("\u200b", "").trim();

/** Each child of a list, with the bullet or number that it shows. */
export function itemsIn({ name, attribs, children }: Element): { node: ChildNode; marker: string }[] {
  const isItem = (node: ChildNode): node is Element => isTag(node) && node.name === "li";
  const step = "reversed" in attribs ? -1 : 1;
  let next = Number(attribs.start ?? (step < 0 ? children.filter(isItem).length : 1)) || 0;
  return children.map((node) => {
    if (!isItem(node)) return { node, marker: "" };
    const number = Number(node.attribs.value) || next;
    next = number + step;
    return {
      node,
      marker: name === "ol" ? `${listNumber(number, LIST_STYLES[attribs.type ?? ""] ?? attribs.type)}. ` : "- ",
    };
  });
}

/** The block, with the images among the nodes that it was made from. None, if it shows nothing. */
export function withImages(block: Block, nodes: ChildNode[]): Block[] {
  const images = nodes.flatMap(imagesIn);
  if (images.length > 0) return [{ ...block, images }];
  return block.text ? [block] : [];
}

function imagesIn(node: ChildNode): ImageLink[] {
  if (!isTag(node)) return [];
  const { src, data, alt = "", "ri:filename": attachment } = node.attribs;
  if (node.name === "svg") {
    const svg = Buffer.from(DomUtils.getOuterHTML(node, { xmlMode: "foreign" }));
    return [{ source: `data:image/svg+xml;base64,${svg.toString("base64")}`, label: "" }];
  }
  const source = { img: src, embed: src, object: data, "ri:attachment": attachment }[node.name];
  return typeof source === "string" ? [{ source, label: tidy(alt) }] : node.children.flatMap(imagesIn);
}

const rawText = (nodes: ChildNode[]): string => nodes.map(rawTextOfNode).join("");

function rawTextOfNode(node: ChildNode): string {
  if (isText(node)) return node.data;
  if (!isTag(node) || ["style", "script", "annotation"].includes(node.name)) return "";
  const { name, attribs, children } = node;
  if (name === "br") return LINE_BREAK;
  if (name === "img") return attribs.alt ? ` [image: ${attribs.alt}] ` : "";
  if (name === "ol" || name === "ul") {
    return (
      LINE_BREAK +
      itemsIn(node)
        .map((item) => ` ${item.marker}${rawTextOfNode(item.node)}`)
        .join("")
    );
  }
  if (["msup", "msub", "mfrac"].includes(name)) {
    const [first = "", second = ""] = children.filter(isTag).map(rawTextOfNode);
    return name === "mfrac" ? `(${first})/(${second})` : first + (name === "msup" ? raised : lowered)(second);
  }
  const text = rawText(children);
  return BLOCK_TAGS.has(name) || name === "text" ? ` ${text}${LINE_BREAK}` : text;
}
