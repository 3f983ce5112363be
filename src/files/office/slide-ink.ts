import { type Element, isTag } from "domhandler";
import { blendsIn, isTooSmall, WHITE } from "../legibility.js";
import { childAt, childElements, descendants } from "../markup.js";
import type { Part } from "./package.js";

const FILLS = ["a:solidFill", "a:gradFill", "a:pattFill", "a:blipFill", "a:grpFill"];

/** The runs of text that nobody can see on a slide. One that is in doubt, as over a picture, is not among them. */
export function illegibleRuns(slide: Part): Element[] {
  const [layout] = slide.related("slideLayout");
  const [master] = layout?.related("slideMaster") ?? [];
  const layers = [slide, layout, master].map((part) => childAt(part?.root, "p:cSld"));
  const colourIn = colourReader(master);
  const backdrop = layers.map((layer) => childAt(layer, "p:bg")).find(Boolean);
  const page = backdrop
    ? colourIn(childAt(backdrop, "p:bgPr", "a:solidFill") ?? childElements(backdrop, "p:bgRef").find(isPlainFill))
    : WHITE;
  const shapesOf = (layer: Element | undefined): Element[] => childAt(layer, "p:spTree")?.children.filter(isTag) ?? [];
  const painted = layers.flatMap(shapesOf).filter(isPainted).map(frameOf);

  function backgroundOf(shape: Element): string | undefined {
    if (isPainted(shape)) return colourIn(childAt(shape, "p:spPr", "a:solidFill"));
    const frame = frameOf(shape);
    return painted.some((other) => mayOverlap(frame, other)) ? undefined : page;
  }

  return shapesOf(layers[0]).flatMap((shape) =>
    descendants(childAt(shape, "p:txBody"), "a:r").filter((run) => {
      const look = childAt(run, "a:rPr");
      const colour = childAt(look, "a:highlight") ? undefined : colourIn(childAt(look, "a:solidFill"));
      return isTooSmall(Number(look?.attribs.sz) / 100) || (colour && blendsIn(colour, backgroundOf(shape)));
    }),
  );
}

/** A theme's first background is of one colour. Its others are gradients and pictures. */
const isPlainFill = ({ attribs }: Element): boolean => attribs.idx === "1001";

const isPainted = (shape: Element): boolean =>
  shape.name === "p:sp"
    ? FILLS.some((fill) => childAt(shape, "p:spPr", fill)) ||
      (childAt(shape, "p:style") !== undefined && !childAt(shape, "p:spPr", "a:noFill"))
    : ["p:pic", "p:grpSp", "p:graphicFrame", "mc:AlternateContent"].includes(shape.name);

/** Reads the colour that an element holds, unless it is tinted or shaded. */
function colourReader(master: Part | undefined): (holder: Element | undefined) => string | undefined {
  const [scheme] = descendants(master?.related("theme")[0]?.root, "a:clrScheme");
  const roles = childAt(master?.root, "p:clrMap")?.attribs ?? {};
  const plain = (colour: Element | undefined): string => `#${colour?.attribs.lastClr ?? colour?.attribs.val}`;
  return (holder) => {
    const colour = holder?.children.find(isTag);
    if (!colour || colour.children.some(isTag)) return undefined;
    const { val = "" } = colour.attribs;
    return plain(
      colour.name === "a:schemeClr" ? childAt(scheme, `a:${roles[val] ?? val}`)?.children.find(isTag) : colour,
    );
  };
}

type Frame = Record<"x" | "y" | "cx" | "cy", number>;

/** All NaN for a shape that takes its place from the layout. */
function frameOf(shape: Element): Frame {
  const place = childAt(shape, "p:spPr", "a:xfrm") ?? childAt(shape, "p:grpSpPr", "a:xfrm") ?? childAt(shape, "p:xfrm");
  const { x, y, cx, cy } = { ...childAt(place, "a:off")?.attribs, ...childAt(place, "a:ext")?.attribs };
  return { x: Number(x), y: Number(y), cx: Number(cx), cy: Number(cy) };
}

const mayOverlap = (a: Frame, b: Frame): boolean =>
  !(a.x > b.x + b.cx || b.x > a.x + a.cx || a.y > b.y + b.cy || b.y > a.y + a.cy);
