import type { Element } from "domhandler";
import { DomUtils } from "htmlparser2";
import { unique } from "../../../domain/collections.js";
import { ReqfuseError } from "../../../domain/errors.js";
import { readHtml } from "../../../files/html.js";
import { elementsAt, parseXml } from "../../../files/xml.js";

export interface SpecObject {
  identifier: string;
  name: string;
  /** The name of its type. */
  type: string;
  /** Each attribute's name, and its value as text. */
  values: [name: string, value: string][];
  /** The object above it in its specification. */
  parent?: SpecObject;
  /** The objects that its relations lead to. */
  targets: SpecObject[];
}

/** The objects of a ReqIF file, in the order of its specifications, and then any that are in none. */
export function specObjectsIn(xml: string, place: string): SpecObject[] {
  // The parser accepts a truncated file, which would look like a smaller specification.
  if (!/<\/(\w+:)?REQ-IF>/.test(xml))
    throw new ReqfuseError(`${place} ends before </REQ-IF>, so it was cut short. Export it again.`);
  const [content] = elementsAt(parseXml(xml, place), "CORE-CONTENT", "REQ-IF-CONTENT");
  const named = [
    ["SPEC-TYPES", "*"],
    ["SPEC-TYPES", "*", "SPEC-ATTRIBUTES", "*"],
    ["DATATYPES", "*", "SPECIFIED-VALUES", "*"],
  ];
  const names = new Map(
    named
      .flatMap((path) => elementsAt(content, ...path))
      .map(({ attribs }) => [attribs.IDENTIFIER, attribs["LONG-NAME"]]),
  );
  const nameAt = (element: Element, child: string): string =>
    referencesAt(element, child)
      .map((id) => names.get(id) ?? id)
      .join(", ");
  // StrictDoc writes a line break in a string as a backslash and an "n".
  const isEscaped = /<REQ-IF-TOOL-ID>strictdoc/.test(xml);
  const unescaped = (text?: string): string | undefined => (isEscaped ? text?.replaceAll("\\n", "\n") : text);
  const textOf = (value: Element): string =>
    unescaped(value.attribs["THE-VALUE"])?.trim() ??
    (elementsAt(value, "THE-VALUE").map((xhtml) => proseOf(xhtml, place))[0] || nameAt(value, "VALUES"));

  const objects = new Map<string | undefined, SpecObject>();
  for (const element of elementsAt(content, "SPEC-OBJECTS", "SPEC-OBJECT")) {
    const { IDENTIFIER: identifier = "", "LONG-NAME": name = "" } = element.attribs;
    const values = elementsAt(element, "VALUES", "*").map((value): [string, string] => [
      nameAt(value, "DEFINITION"),
      textOf(value),
    ]);
    objects.set(identifier, { identifier, name, type: nameAt(element, "TYPE"), values, targets: [] });
  }
  const objectAt = (element: Element, child: string): SpecObject | undefined =>
    objects.get(referencesAt(element, child)[0]);
  for (const relation of elementsAt(content, "SPEC-RELATIONS", "SPEC-RELATION")) {
    const target = objectAt(relation, "TARGET");
    if (target) objectAt(relation, "SOURCE")?.targets.push(target);
  }

  const ordered = new Set<SpecObject>();
  const visit = (node: Element, parent?: SpecObject): void => {
    for (const child of elementsAt(node, "CHILDREN", "SPEC-HIERARCHY")) {
      const object = objectAt(child, "OBJECT");
      if (object && !ordered.has(object)) ordered.add(Object.assign(object, { parent }));
      visit(child, object);
    }
  };
  for (const specification of elementsAt(content, "SPECIFICATIONS", "SPECIFICATION")) visit(specification);
  return unique([...ordered, ...objects.values()]);
}

const referencesAt = (element: Element, child: string): string[] =>
  elementsAt(element, child, "*").map((reference) => DomUtils.textContent(reference).trim());

const proseOf = (xhtml: Element, place: string): string =>
  readHtml(DomUtils.getInnerHTML(xhtml), place)
    .blocks.flatMap(({ text }) => text || [])
    .join("\n");
