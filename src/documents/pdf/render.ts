import { createIsomorphicCanvasFactory } from "unpdf";
import { type Box, heightOf, widthOf } from "../boxes.js";
import { LONGEST_SIDE } from "../images.js";
import { withPdf } from "./open.js";

/** In points. Labels lie just outside a diagram's shapes. */
const MARGIN = 12;

/** A part of a page, as a PNG. */
export async function renderPart(
  bytes: Buffer,
  { page: number, box }: { page: number; box: Box },
): Promise<Uint8Array> {
  const library = await import("@napi-rs/canvas");
  const { DOMMatrix, ImageData, Path2D, createCanvas } = library;
  // pdf.js draws with these globals, and has been given a stand-in for DOMMatrix that can only measure text.
  Object.assign(globalThis, { DOMMatrix, ImageData, Path2D });
  const CanvasFactory = await createIsomorphicCanvasFactory(async () => library);
  return withPdf(
    bytes,
    async (pdf) => {
      const page = await pdf.getPage(number);
      const scale = Math.min(3, LONGEST_SIDE / (Math.max(widthOf(box), heightOf(box)) + 2 * MARGIN));
      const whole = page.getViewport({ scale });
      const [x0, y0] = whole.convertToViewportPoint(box.x0 - MARGIN, box.y0 - MARGIN);
      const [x1, y1] = whole.convertToViewportPoint(box.x1 + MARGIN, box.y1 + MARGIN);
      const canvas = createCanvas(Math.round(Math.abs(x1 - x0)), Math.round(Math.abs(y1 - y0)));
      const viewport = page.getViewport({ scale, offsetX: -Math.min(x0, x1), offsetY: -Math.min(y0, y1) });
      await page.render({ canvas: canvas as never, viewport }).promise;
      return canvas.encode("png");
    },
    CanvasFactory,
  );
}
