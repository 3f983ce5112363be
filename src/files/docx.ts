import mammoth from "mammoth";
import { checkArchive } from "./archive.js";
import type { Block } from "./blocks.js";
import { htmlBlocks } from "./html.js";
import { type InputFile, malformed } from "./input-file.js";

export async function docxBlocks(file: InputFile): Promise<Block[]> {
  try {
    await checkArchive(file);
    const { value } = await mammoth.convertToHtml(
      { buffer: file.bytes },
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
