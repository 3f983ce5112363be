import { type Element, isTag, isText } from "domhandler";
import { ReqfuseError } from "../domain/errors.js";
import { parseMarkup } from "../files/markup.js";
import { oscalData } from "./oscal-xml.js";

/** Turns a catalogue's XML into the shape of its JSON, so that one reader serves both. */
export function parseCatalogXml(xml: string, place: string): unknown {
  const root = parseMarkup(xml, { place, xml: true }).find(isTag);
  if (!root) return undefined;
  // The parser accepts a truncated file, which would look like a smaller catalogue.
  if (!xml.includes(`</${root.name}`)) {
    throw new ReqfuseError(`${place} ends before </${root.name}>, so it was cut short. Download it again.`);
  }
  return root.name === "root" ? asvsData(root) : oscalData(root);
}

/** ASVS's XML mirrors its JSON, with an element for each key and an `item` for each member of a list. */
function asvsData({ name, children }: Element): unknown {
  const elements = children.filter(isTag);
  if (name === "Items" || elements[0]?.name === "item") return elements.map(asvsData);
  if (elements.length > 0) return Object.fromEntries(elements.map((element) => [element.name, asvsData(element)]));
  return children.map((child) => (isText(child) ? child.data : "")).join("");
}
