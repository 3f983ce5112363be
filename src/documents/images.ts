import { imageMeta } from "image-meta";
import { IMAGE_EXTENSIONS } from "./image-types.js";

/** In pixels. Providers scale a larger image down, or refuse it. */
export const LONGEST_SIDE = 1568;
/** Base64 brings this to the 5 MB that the strictest provider takes. */
const MOST_BYTES = 3_700_000;
const MOST_PIXELS = 100_000_000;
const SMALLEST = { long: 100, short: 32 };

export interface Image {
  mediaType: string;
  bytes: Uint8Array;
}

const SENT_AS_IS: Record<string, string> = { png: "image/png", jpg: "image/jpeg" };

function measure(bytes: Uint8Array): { type?: string; width: number; height: number } {
  try {
    return imageMeta(bytes);
  } catch {
    return { width: 0, height: 0 };
  }
}

/** Why no model will be shown this image, if there is a reason. */
export function whyNotShown(bytes: Uint8Array): string | undefined {
  const { type = "", width, height } = measure(bytes);
  if (!IMAGE_EXTENSIONS.includes(`.${type}`)) return "in a format that models do not accept; use PNG";
  if (type !== "svg" && width * height > MOST_PIXELS) return "over the limit of 100 million pixels";
  if (Math.max(width, height) < SMALLEST.long || Math.min(width, height) < SMALLEST.short)
    return "no larger than an icon";
  return undefined;
}

/** The image in a format and a size that every provider takes. */
export async function sendable(bytes: Uint8Array): Promise<Image> {
  const { type = "", width, height } = measure(bytes);
  const mediaType = SENT_AS_IS[type];
  if (mediaType && bytes.length <= MOST_BYTES && Math.max(width, height) <= 2 * LONGEST_SIDE)
    return { mediaType, bytes };

  const { createCanvas, loadImage } = await import("@napi-rs/canvas");
  const image = await loadImage(
    type === "svg" ? (await import("./svg.js")).withPlainStyles(bytes) : Buffer.from(bytes),
  );
  const scale = Math.min(type === "svg" ? 2 : 1, LONGEST_SIDE / Math.max(image.width, image.height));
  const canvas = createCanvas(Math.ceil(image.width * scale), Math.ceil(image.height * scale));
  const context = canvas.getContext("2d");
  // A diagram is often black on a transparent background.
  context.fillStyle = "white";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  const png = await canvas.encode("png");
  return png.length <= MOST_BYTES
    ? { mediaType: "image/png", bytes: png }
    : { mediaType: "image/jpeg", bytes: await canvas.encode("jpeg") };
}
