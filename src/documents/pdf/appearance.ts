import { groupBy } from "../../domain/collections.js";
import { isTooSmall } from "../../files/legibility.js";
import { joinStruck, struck } from "../../files/marks.js";
import { type Box, centreOf, contains, heightOf } from "../boxes.js";
import { commonest, type Fragment } from "./lines.js";
import type { Glyph, Shape } from "./paint.js";

const WHITE = /^#(f[a-f]){3}$/;
const BLACK = /^#([01].){3}$/;
/** In points. Shapes are filed by the bands of the page that they cross, so that few are tried on each glyph. */
const BAND = 10;

const SHOWN_AS = {
  plain: (text: string) => text,
  struck,
  hidden: () => "",
  "blacked out": (text: string) => text.replace(/\S/u, "█"),
};

type Look = keyof typeof SHOWN_AS;

/** Marks the text that a line strikes out, and takes out the text that no reader of the page can see. */
export function asPainted(fragments: Fragment[], { glyphs, shapes }: { glyphs: Glyph[]; shapes: Shape[] }) {
  const bands: Shape[][] = [];
  for (const shape of shapes) {
    const last = Math.min(shape.y1 / BAND, 2000);
    for (let band = Math.max(0, Math.floor(shape.y0 / BAND) - 1); band <= last + 1; band++) {
      bands[band] ??= [];
      bands[band]?.push(shape);
    }
  }
  const baselines = groupBy(
    glyphs.filter(({ text }) => text.trim()),
    ({ y0 }) => Math.round(y0 + 0.01),
  );
  const hidden: string[] = [];
  // Some bitmap fonts give all of their text a size of 1.
  const hasSizes = (commonest(fragments, ({ size }) => size) ?? 0) > 4;

  function repaint(fragment: Fragment): Fragment {
    const { x, y, width, text } = fragment;
    if (!text.trim()) return fragment;
    if (isTooSmall(fragment.size) && hasSizes) {
      hidden.push(text);
      return { ...fragment, text: "" };
    }
    const own = baselines.get(Math.round(y + 0.01))?.filter(({ x0 }) => x0 > x - 0.1 && x0 < x + width - 0.1) ?? [];
    const looks = own.flatMap((glyph) => {
      const look = lookOf(glyph, bands[Math.floor(centreOf(glyph).y0 / BAND)] ?? []);
      return Array.from(glyph.text.normalize("NFKC").trim(), () => look);
    });
    if (looks.every((look) => look === "plain")) return fragment;
    const characters = text.match(/\s*\S\s*/gu) ?? [];
    // Where the glyphs cannot be matched to the characters, only a look that all of them share is sure.
    if (characters.length !== looks.length && looks.some((look) => look !== looks[0])) return fragment;
    const lookAt = (index: number): Look => looks[index] ?? looks[0] ?? "plain";
    hidden.push(characters.filter((_, index) => ["hidden", "blacked out"].includes(lookAt(index))).join(""));
    const shown = characters.map((one, index) => SHOWN_AS[lookAt(index)](one));
    return { ...fragment, text: joinStruck(shown.join("")).replace(/█+/g, "█") };
  }
  return { fragments: fragments.map(repaint), hidden };
}

function lookOf(glyph: Glyph, near: Shape[]): Look {
  const centre = centreOf(glyph);
  const fills = near.filter((shape) => shape.isFilled && contains(shape, centre));
  // The text that OCR lays on a scan is invisible, but says what the image shows.
  if (glyph.isInvisible) return fills.some(({ image }) => image) ? "plain" : "hidden";
  const top = fills.findLast((shape) => heightOf(shape) > 0.6 * heightOf(glyph));
  const covers = top !== undefined && top.order > glyph.order;
  if (top?.isOpaque && BLACK.test(top.colour) && (covers || BLACK.test(glyph.colour))) return "blacked out";
  if (top?.isOpaque && WHITE.test(top.colour) && covers) return "hidden";
  if (WHITE.test(glyph.colour) && fills.every(({ colour }) => WHITE.test(colour))) return "hidden";
  return near.some((shape) => !shape.image && strikes(shape, glyph)) ? "struck" : "plain";
}

/** A thin line through the lower-case letters. One under them is an underline. */
function strikes(line: Box, glyph: Glyph): boolean {
  const height = (centreOf(line).y0 - glyph.y0) / heightOf(glyph);
  const { x0: x } = centreOf(glyph);
  return heightOf(line) < 0.15 * heightOf(glyph) && height > 0.15 && height < 0.5 && line.x0 < x && x < line.x1;
}
