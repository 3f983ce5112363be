import { type Element, isTag } from "domhandler";
import { Parser } from "htmlparser2";
import { BoundedHandler } from "./markup.js";

class LocalNameHandler extends BoundedHandler {
  override onopentag(name: string, attributes: Record<string, string>): void {
    super.onopentag(name.slice(name.indexOf(":") + 1), attributes);
  }
}

/**
 * The root of an XML document, with the namespace prefixes taken off its elements' names. An element that `visitors`
 * names is handed over as it closes and then emptied, so that a long document is never in memory as a whole tree.
 */
export function parseXml(
  xml: string,
  place: string,
  visitors: Record<string, (element: Element) => void> = {},
): Element | undefined {
  const handler = new LocalNameHandler(place, { xmlMode: true }, (element) => {
    if (!Object.hasOwn(visitors, element.name)) return;
    visitors[element.name]?.(element);
    element.children = [];
  });
  new Parser(handler, { xmlMode: true }).end(xml);
  return handler.root.children.find(isTag);
}

/** The elements at a path of names below `parent`, where `*` is any name. */
export const elementsAt = (parent: Element | undefined, ...path: string[]): Element[] =>
  path.reduce(
    (level, step) =>
      level.flatMap(({ children }) => children.filter(isTag).filter(({ name }) => step === "*" || name === step)),
    parent ? [parent] : [],
  );
