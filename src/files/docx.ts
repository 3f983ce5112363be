import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import mammoth from "mammoth";
import { checkArchive } from "./archive.js";
import type { Block } from "./blocks.js";
import { htmlBlocks } from "./html.js";
import { type InputFile, malformed } from "./input-file.js";

const BODY = "word/document.xml";

export async function docxBlocks(file: InputFile): Promise<Block[]> {
  try {
    await checkArchive(file);
    const { value } = await mammoth.convertToHtml(
      { buffer: withFieldsAsText(file.bytes) },
      {
        styleMap: ["p[style-name='Title'] => h1:fresh"],
        // Only an image's alternative text is wanted, so its bytes are never unpacked.
        convertImage: mammoth.images.imgElement(async () => ({ src: "" })),
      },
    );
    return htmlBlocks(value, file.name);
  } catch (error) {
    throw malformed(file.name, "DOCX", error);
  }
}

/** Mammoth drops a simple field with what it shows, such as a figure's number or the system's name. */
function withFieldsAsText(archive: Buffer): Buffer {
  const body = strFromU8(unzipSync(archive, { filter: ({ name }) => name === BODY })[BODY] ?? new Uint8Array());
  if (!body.includes("<w:fldSimple")) return archive;
  const parts = unzipSync(archive, { filter: ({ name }) => name !== BODY && /\.(xml|rels)$/.test(name) });
  return Buffer.from(
    zipSync({ ...parts, [BODY]: strToU8(body.replace(/<\/?w:fldSimple\b[^>]*>/g, "")) }, { level: 0 }),
  );
}
