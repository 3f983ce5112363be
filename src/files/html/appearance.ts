import { type ChildNode, type Element, isComment, isTag, isText, Text } from "domhandler";
import { inFont, lowered, raised, struck, tickBox } from "../marks.js";
import { childAt, descendants, textIn } from "../markup.js";
import { type SheetFinder, sheetsOf } from "./sheets.js";
import { type Style, stylesOf } from "./styles.js";
import { type Ink, inkOf, isHidden, isIllegible } from "./visibility.js";

/** These hold no part of the page's content. */
export const UNSEEN_TAGS = new Set(
  "title script style template noscript nav iframe xml ac:task-id ac:task-uuid ac:placeholder".split(" "),
);

/** Where a page is shown. Without these, what lies behind its text is not known. */
export interface Surroundings {
  /** A CSS colour. */
  background?: string;
  findSheet?: SheetFinder;
}

interface Inherited extends Ink {
  isStruck?: boolean;
  font?: string;
}

/**
 * Rewrites a page so that its text says what a browser shows: hidden elements go, and strikes, superscripts and form
 * fields become marks. Returns the nodes that are left, and the texts that were hidden or comments.
 */
export function asShown(
  page: ChildNode[],
  place: string,
  { background, findSheet }: Surroundings,
): { nodes: ChildNode[]; hidden: string[]; comments: string[] } {
  const { sheets, areAll } = sheetsOf(page, findSheet);
  const styleOf = stylesOf(sheets, place);
  const hidden: string[] = [];
  const comments: string[] = [];

  function show(node: ChildNode, inherited: Inherited): ChildNode[] {
    if (isText(node)) {
      if (node.data.trim() && isIllegible(inherited)) {
        hidden.push(node.data);
        return [new Text(" ")];
      }
      const text = inFont(node.data, inherited.font);
      return [new Text(inherited.isStruck ? struck(text) : text)];
    }
    // Word writes its own markup as conditional comments, in brackets.
    if (isComment(node) && !node.data.startsWith("[")) comments.push(node.data);
    if (!isTag(node) || UNSEEN_TAGS.has(node.name)) return [];
    const style = styleOf(node);
    if (isHidden(node, style)) {
      hidden.push(textIn(node));
      return [];
    }
    if (node.name === "svg") return [node];
    const field = fieldText(node);
    if (field !== undefined) return [new Text(field)];
    const own = {
      ...inkOf(node, style, inherited),
      isStruck: inherited.isStruck || isStruck(node, style),
      font: (style["font-family"] ?? node.attribs.face)?.replace(/["']|,.*/g, "") ?? inherited.font,
    };
    const children = node.children.flatMap((child) => show(child, own));
    node.children = [new Text(tickOf(node)), ...children];
    const listStyle = style["list-style-type"] ?? style["list-style"];
    if (listStyle) node.attribs.type = listStyle;
    if (node.name === "sup" || style["vertical-align"] === "super") return [new Text(raised(textIn(node)))];
    if (node.name === "sub" || style["vertical-align"] === "sub") return [new Text(lowered(textIn(node)))];
    return [node];
  }

  // A style sheet that is missing may colour any part of the page.
  return { nodes: page.flatMap((node) => show(node, areAll ? { background } : {})), hidden, comments };
}

const isStruck = ({ name }: Element, style: Style): boolean =>
  ["s", "del", "strike"].includes(name) ||
  `${style["text-decoration"]} ${style["text-decoration-line"]}`.includes("line-through");

/** What a form's field shows. Undefined for any other element. */
function fieldText(element: Element): string | undefined {
  const { name, attribs } = element;
  if (name === "ac:task-status") return `${tickBox(textIn(element).trim() === "complete")} `;
  if (name === "select") {
    const options = descendants(element, "option");
    const chosen = options.filter((option) => "selected" in option.attribs);
    return (chosen.length > 0 || "multiple" in attribs ? chosen : options.slice(0, 1)).map(textIn).join(", ");
  }
  if (name !== "input") return undefined;
  const type = attribs.type?.toLowerCase() ?? "text";
  if (type === "checkbox" || type === "radio") return ` ${tickBox("checked" in attribs)} `;
  return type === "hidden" || type === "password" ? "" : (attribs.value ?? "");
}

/** Confluence, Notion and others draw a task's box with CSS, from a class or an attribute. */
function tickOf(element: Element): string {
  const { name, attribs, parent } = element;
  const classes = attribs.class?.split(" ") ?? [];
  const state = attribs["aria-checked"] ?? attribs["data-checked"];
  if (state) return childAt(element, "input") ? "" : `${tickBox(state === "true")} `;
  const isTask =
    name === "li" && parent && isTag(parent) && /inline-task-list|checklist/.test(parent.attribs.class ?? "");
  if (isTask && /^\s*[☐☑✓❏]/.test(textIn(element))) return "";
  if (!isTask && !classes.includes("checkbox-on") && !classes.includes("checkbox-off")) return "";
  return `${tickBox(classes.includes("checked") || classes.includes("checkbox-on"))} `;
}
