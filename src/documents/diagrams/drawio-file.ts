import querystring from "node:querystring";
import { inflateRawSync } from "node:zlib";
import { type Element, isTag } from "domhandler";
import { LIMITS } from "../../domain/limits.js";
import { tidy } from "../../files/blocks.js";
import { readHtml } from "../../files/html.js";
import { type InputFile, malformed } from "../../files/input-file.js";
import { struck } from "../../files/marks.js";
import { childAt, childElements, descendants, parseMarkup, textIn } from "../../files/markup.js";
import { textOf } from "../../files/text.js";
import { type Box, boxAt } from "../boxes.js";

/** A shape, an arrow or a layer. */
export interface Cell {
  id: string;
  parent: string;
  label: string;
  /** The first line of the label, where that is a name and the rest describes it. */
  title: string;
  /** Without the data of any image. */
  style: string;
  isEdge: boolean;
  isVertex: boolean;
  isVisible: boolean;
  source?: string;
  target?: string;
  /** Relative to its parent, as are the ends of an arrow that is not attached. */
  box: Box;
  sourcePoint?: Box;
  targetPoint?: Box;
  /** What its author entered under "Edit Data". */
  data: Record<string, string>;
}

/** A shorter label is one name, on however many lines. */
const LONGEST_NAME = 50;
/** The flag in `fontStyle`. */
const STRIKETHROUGH = 8;

/** The diagram that draw.io keeps within a PNG or an SVG, if this one has it. */
export function drawioWithin({ name, bytes }: InputFile): string | undefined {
  const chunk = bytes.indexOf("tEXtmxfile\0");
  if (chunk >= 4)
    return querystring.unescape(bytes.toString("latin1", chunk + 11, chunk + 4 + bytes.readUInt32BE(chunk - 4)));
  if (!bytes.includes('content="&lt;mxfile')) return undefined;
  return parseMarkup(bytes.toString(), { place: name, xml: true }).find(isTag)?.attribs.content;
}

export function pagesOf(file: InputFile): { name: string; cells: Cell[] }[] {
  const parse = (xml: string) => ({ children: parseMarkup(xml, { place: file.name, xml: true }) });
  try {
    const root = parse(textOf(file));
    let room: number = LIMITS.fileBytes;
    const modelOf = (page: Element): Element | undefined => {
      if (childAt(page, "mxGraphModel") || !textIn(page).trim()) return childAt(page, "mxGraphModel");
      const xml = inflateRawSync(Buffer.from(textIn(page), "base64"), { maxOutputLength: room });
      room -= xml.length;
      return descendants(parse(querystring.unescape(xml.toString())), "mxGraphModel")[0];
    };
    const pages = descendants(root, "diagram").map((page) => ({ name: page.attribs.name ?? "", model: modelOf(page) }));
    return (pages.length > 0 ? pages : [{ name: "", model: descendants(root, "mxGraphModel")[0] }]).map(
      ({ name, model }) => ({
        name,
        cells: (childAt(model, "root")?.children.filter(isTag) ?? []).map((element) => cellOf(element, file.name)),
      }),
    );
  } catch (error) {
    throw malformed(file.name, "draw.io", error);
  }
}

/** A cell with data is wrapped in an element that holds its id, its label and the data. */
function cellOf(element: Element, place: string): Cell {
  const cell = childAt(element, "mxCell") ?? element;
  const {
    id = "",
    label = cell.attribs.value ?? "",
    placeholders,
    link: _link,
    ...data
  } = cell === element ? { id: element.attribs.id } : element.attribs;
  const { parent = "", source, target, edge, vertex, visible } = cell.attribs;
  const style = (cell.attribs.style ?? "").replace(/image=data:[^;]*/, "");
  const filled = placeholders
    ? label.replace(/%(\w+)%/g, (whole, key) =>
        Object.hasOwn(data, key) ? String((data as Record<string, string>)[key]).slice(0, 1000) : whole,
      )
    : label;
  const lines = /\bhtml=1|whiteSpace=wrap/.test(style)
    ? readHtml(filled, place)
        .blocks.map(({ text }) => text)
        .join("\n")
    : filled;
  const words = Number(/fontStyle=(\d+)/.exec(style)?.[1]) & STRIKETHROUGH ? struck(tidy(lines)) : tidy(lines);
  const geometry = childAt(cell, "mxGeometry");
  const pointAs = (role: string): Box | undefined =>
    geometry &&
    childElements(geometry, "mxPoint")
      .filter(({ attribs }) => attribs.as === role)
      .map(boxOf)[0];
  return {
    id,
    parent,
    label: words,
    title: words.length > LONGEST_NAME && !words.startsWith("~~") ? tidy(lines.trim().split("\n", 1)[0] ?? "") : words,
    style,
    isEdge: edge === "1",
    isVertex: vertex === "1",
    isVisible: visible !== "0",
    source,
    target,
    box: boxOf(geometry),
    sourcePoint: pointAs("sourcePoint"),
    targetPoint: pointAs("targetPoint"),
    data: Object.fromEntries(Object.entries(data).filter(([key]) => !(placeholders && label.includes(`%${key}%`)))),
  };
}

function boxOf(element: Element | undefined): Box {
  const [x = 0, y = 0, width, height] = ["x", "y", "width", "height"].map(
    (name) => Number(element?.attribs[name]) || 0,
  );
  return boxAt(x, y, width, height);
}
