import type { ChildNode } from "domhandler";
import { DomUtils } from "htmlparser2";
import { type ChildNode as CssNode, parse } from "postcss";
import { textIn } from "../markup.js";

/** The text of the style sheet that a page links to, if it can be had. */
export type SheetFinder = (link: string) => string | undefined;

/** No real page links to more, and each link may name the same large file. */
const MOST_LINKS = 30;

/** A page's rules for a wide screen, in order, and whether every sheet could be read. */
export function sheetsOf(page: ChildNode[], findSheet?: SheetFinder): { sheets: CssNode[]; areAll: boolean } {
  let links = 0;
  const texts = DomUtils.findAll(
    ({ name, attribs }) =>
      (name === "style" || (name === "link" && attribs.rel?.toLowerCase() === "stylesheet")) &&
      isForScreen(attribs.media),
    page,
  ).map((element) => {
    if (element.name === "style") return textIn(element).replace(/<!--|-->/g, "");
    return ++links > MOST_LINKS ? undefined : findSheet?.(element.attribs.href ?? "");
  });
  const sheets = texts.flatMap((text = "") => parseCss(text).flatMap(inForce));
  return { sheets, areAll: texts.every((text) => text !== undefined && !text.includes("@import")) };
}

const isForScreen = (media = ""): boolean =>
  media.split(",").some((query) => !/print|speech|max-|prefers-|forced-|portrait|\bnot\b/i.test(query));

function inForce(node: CssNode): CssNode[] {
  if (node.type !== "atrule") return [node];
  const applies = node.name === "layer" || (node.name === "media" && isForScreen(node.params));
  return applies ? (node.nodes ?? []).flatMap(inForce) : [];
}

/** A browser ignores the CSS that it cannot read. */
export function parseCss(css: string): CssNode[] {
  try {
    return parse(css, { map: false }).nodes;
  } catch {
    return [];
  }
}
