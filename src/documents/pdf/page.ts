import { createHash } from "node:crypto";
import { getResolvedPDFJS } from "unpdf";
import { groupBy } from "../../domain/collections.js";
import { digest } from "../../domain/digest.js";
import { inFont, tickBox } from "../../files/marks.js";
import { type Box, boxAt, contains, heightOf, touches, widthOf } from "../boxes.js";
import { withAlignedTables } from "./aligned-tables.js";
import { commentsIn, fieldsIn, strikeLines, withFields } from "./annotations.js";
import { asPainted } from "./appearance.js";
import { bandedGridsOf, isOneRow } from "./banded-tables.js";
import { figuresAmong } from "./figures.js";
import { type Fragment, linesOf, type PdfLine } from "./lines.js";
import type { PdfPage } from "./open.js";
import { paintOf, type Shape } from "./paint.js";
import { type Grid, gridsOf, isInGrid, rowsOf } from "./ruled-tables.js";
import { tickBoxesAmong } from "./tick-boxes.js";

/** A scanner or a stamp may leave a page number or a few words on a page that is otherwise an image. */
const FEWEST_CHARACTERS = 30;

/** Each is tried against the text near it. On a page with more, the smallest are the detail of a map or a plot. */
const MOST_SHAPES = 5000;

export interface PageContent {
  lines: PdfLine[];
  /** Each has an id from what it shows, which outlives an edit elsewhere. Null if its image cannot be decoded. */
  figures: { id: string | null; box: Box }[];
  hidden: string[];
  comments: string[];
}

export async function readPage(page: PdfPage): Promise<PageContent> {
  const pdfjs = await getResolvedPDFJS();
  const [x0 = 0, y0 = 0, x1 = 0, y1 = 0] = page.view;
  const outline = { x0, y0, x1, y1 };
  const { shapes: all, glyphs } = paintOf(
    await page.getOperatorList({ annotationMode: pdfjs.AnnotationMode.DISABLE }),
    pdfjs,
    outline,
  );
  const shapes = largest(all);
  const annotations = await page.getAnnotations();
  const written = await fragmentsOf(page);
  const ruled = gridsOf(shapes).filter(({ box, levels }) => levels.length > 2 || isOneRow(box, written));
  const grids = [...ruled, ...bandedGridsOf(outside(shapes, ruled), written)];
  const fields = fieldsIn(annotations);
  const ticks = tickBoxesAmong(shapes, written).filter(({ box }) => !fields.some((field) => touches(field.box, box)));
  const isScanned =
    shapes.some(({ image, isSquare }) => image || !isSquare) &&
    written.map(({ text }) => text.trim()).join("").length < FEWEST_CHARACTERS;
  const found = isScanned
    ? [{ box: outline, items: all }]
    : figuresAmong(outside(shapes, [...grids, ...ticks]), outline);

  // A line through a diagram's label is an arrow.
  const arrows = new Set(found.flatMap(({ items }) => items.filter((item) => !item.isFilled)));
  const painted = asPainted(written, {
    glyphs,
    shapes: [...shapes.filter((shape) => !arrows.has(shape)), ...strikeLines(annotations)],
  });
  const drawn = ticks.filter(({ box }) => !found.some((figure) => contains(figure.box, box)));
  const fragments = withFields(
    painted.fragments.map((one) => ({ ...one, text: inFont(one.text, symbolFontOf(page, one)) })),
    [...fields, ...drawn.map(({ box, isTicked }) => ({ box, text: tickBox(isTicked) }))],
  );
  const lines = linesAround(grids, fragments);

  const figures = [];
  for (const { box, items } of found) {
    const labels = fragments.filter(({ x, y }) => contains(box, boxAt(x, y))).map(({ text }) => text);
    const id = await figureId(page, { box, items, labels });
    figures.push({ id, box });
    const image = { source: id ?? "", label: isScanned ? "scanned page" : "" };
    const at = lines.findLastIndex(({ y }) => y > box.y1) + 1;
    if (id) lines.splice(at, 0, { text: "", y: box.y1, size: 0, fonts: [], stretches: [], image });
  }
  return { lines, figures, hidden: painted.hidden, comments: commentsIn(annotations) };
}

const outside = (shapes: Shape[], areas: { box: Box }[]): Shape[] =>
  shapes.filter((shape) => shape.image || !areas.some(({ box }) => contains(box, shape)));

function largest(shapes: Shape[]): Shape[] {
  const extent = (shape: Shape): number => (shape.image ? Infinity : widthOf(shape) + heightOf(shape));
  if (shapes.length <= MOST_SHAPES) return shapes;
  return shapes
    .toSorted((a, b) => extent(b) - extent(a) || 0)
    .slice(0, MOST_SHAPES)
    .sort((a, b) => a.order - b.order);
}

async function fragmentsOf(page: PdfPage): Promise<Fragment[]> {
  const { items } = await page.getTextContent();
  return items
    .filter((item) => "str" in item)
    .map(({ str, width, fontName, transform: [, , skew = 0, scale = 0, x = 0, y = 0] }) => ({
      text: str,
      x,
      y,
      width,
      size: Math.hypot(skew, scale),
      font: fontName,
    }));
}

/** A symbol font's characters often come without their Unicode meaning, as private ones. */
function symbolFontOf({ commonObjs }: PdfPage, { text, font }: Fragment): string {
  const name: string = /[\uf020-\uf0ff]/.test(text) && commonObjs.has(font) ? commonObjs.get(font).name : "";
  return /wingdings ?[23]?|webdings|symbol/i.exec(name)?.[0].replace(/s(\d)/, "s $1") ?? "";
}

/** The page's lines in the order written, with each ruled table whole where its first words are. */
function linesAround(grids: Grid[], fragments: Fragment[]): PdfLine[] {
  const homes = fragments.map((fragment) => ({ fragment, grid: grids.find((grid) => isInGrid(grid, fragment)) }));
  const seen = new Set<Grid>();
  const parts = groupBy(homes, ({ grid }) => {
    if (grid) seen.add(grid);
    return grid ?? seen.size;
  });
  return [...parts].flatMap(([grid, members]) => {
    const own = members.map(({ fragment }) => fragment);
    if (typeof grid === "number") return withAlignedTables(linesOf(own));
    const rows = rowsOf(grid, own);
    return rows.map((row, index) => ({
      ...row,
      header: index ? rows[0]?.cells : undefined,
      text: "",
      size: 0,
      fonts: [],
      stretches: [],
    }));
  });
}

async function figureId(
  page: PdfPage,
  { box, items, labels }: { box: Box; items: Shape[]; labels: string[] },
): Promise<string | null> {
  const pixels = createHash("sha256");
  for (const { image } of items.filter((item) => item.image)) {
    const store = String(image).startsWith("g_") ? page.commonObjs : page.objs;
    const decoded = typeof image === "string" ? await new Promise((resolve) => store.get(image, resolve)) : image;
    const data = ArrayBuffer.isView(decoded) ? decoded : (decoded as { data?: unknown } | null)?.data;
    if (!ArrayBuffer.isView(data)) return null;
    pixels.update(data as Uint8Array);
  }
  const outlines = items.map(({ x0, y0, x1, y1 }) =>
    [x0 - box.x0, y0 - box.y0, x1 - x0, y1 - y0].map((length) => Math.round(length)),
  );
  return digest(pixels.digest("hex"), outlines, labels);
}
