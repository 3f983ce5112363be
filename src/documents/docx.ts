import mammoth from "mammoth";
import { checkArchive } from "../files/archive.js";
import { htmlBlocks } from "../files/html.js";
import { type InputFile, malformed } from "../files/input-file.js";
import type { Document } from "./formats.js";

export async function readDocx(file: InputFile): Promise<Document> {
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
    return { blocks: htmlBlocks(value, file.name) };
  } catch (error) {
    throw malformed(file.name, "DOCX", error);
  }
}
