import { type AnyNode, type ChildNode, DomHandler, type DomHandlerOptions, type Element, isTag } from "domhandler";
import { DomUtils, Parser } from "htmlparser2";
import { LIMITS } from "../domain/limits.js";
import { tooDeep } from "./input-file.js";

/** Builds a tree, and refuses one that is nested past the limit. */
export class BoundedHandler extends DomHandler {
  readonly #place: string;

  constructor(place: string, options: DomHandlerOptions, onClose?: (element: Element) => void) {
    super(null, options, onClose);
    this.#place = place;
  }

  override onopentag(name: string, attributes: Record<string, string>): void {
    if (this.tagStack.length > LIMITS.nesting) throw tooDeep(this.#place);
    super.onopentag(name, attributes);
  }
}

/** Parses HTML or XML. No DTD is read, so no entity is fetched or expanded but the standard ones. */
export function parseMarkup(text: string, { place, xml = false }: { place: string; xml?: boolean }): ChildNode[] {
  const handler = new BoundedHandler(place, { xmlMode: xml });
  new Parser(handler, { xmlMode: xml, recognizeSelfClosing: true }).end(text);
  return handler.root.children;
}

export const childElements = (parent: Element, ...names: string[]): Element[] =>
  parent.children.filter((node: AnyNode): node is Element => isTag(node) && names.includes(node.name));

/** The first element down a path of names. */
export const childAt = (parent: Element | undefined, ...path: string[]): Element | undefined =>
  path.reduce(
    (element, name) => element?.children.find((node): node is Element => isTag(node) && node.name === name),
    parent,
  );

/** The outermost elements of a name, at any depth, in the document's order. */
export function descendants(parent: { children: ChildNode[] } | undefined, name: string): Element[] {
  const found: Element[] = [];
  function search(nodes: ChildNode[]): void {
    for (const node of nodes) {
      if (!isTag(node)) continue;
      if (node.name === name) found.push(node);
      else search(node.children);
    }
  }
  search(parent?.children ?? []);
  return found;
}

export const textIn = (node: AnyNode | undefined): string => (node ? DomUtils.textContent(node) : "");

export const escapeMarkup = (text: string): string =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");
