import { extname } from "node:path";
import { ReqfuseError } from "../domain/errors.js";
import type { ImageLink } from "../files/blocks.js";
import { type InputFile, readInput } from "../files/input-file.js";
import { isOfficeFile, isPdf } from "../files/signature.js";
import { withWordsJoined } from "./broken-words.js";
import type { DescriptionFile } from "./description-files.js";
import { type FoundImage, findImage } from "./figures.js";
import { type DescriptionDocument, FORMATS, type Reader } from "./formats.js";
import { Neighbours } from "./neighbours.js";

export interface FileReading extends DescriptionDocument {
  file: DescriptionFile;
  neighbours: Neighbours;
  images: Map<ImageLink, FoundImage>;
}

/** These are zips or text, and would be misread as such. */
const UNREAD_EXTENSIONS = [".odt", ".odp", ".ods", ".rtf", ".vsdx", ".pages"];

/** A file that was named must be readable. One that only lies in a folder is left out, with the reason. */
export async function readDescriptionFile(file: DescriptionFile): Promise<FileReading> {
  const neighbours = new Neighbours(file.realPath, file.folder);
  const images = new Map<ImageLink, FoundImage>();
  try {
    const document = await readDocument(file, neighbours);
    const known = new Map<string, FoundImage | undefined>();
    for (const link of document.blocks.flatMap((block) => block.images ?? [])) {
      if (!known.has(link.source)) known.set(link.source, await findImage(link, document, neighbours));
      const image = known.get(link.source);
      if (image) images.set(link, image);
    }
    const blocks = withWordsJoined(
      document.blocks.filter((block) => block.text || block.images?.some((link) => images.has(link))),
    );
    if (blocks.length > 0 || file.found) return { ...document, blocks, file, neighbours, images };
    const reasons = neighbours.skipped.slice(0, 1).map(({ reason }) => ` It has an image that is ${reason}.`);
    if (document.omissions?.[0]) reasons.push(` ${document.omissions[0]}`);
    throw new ReqfuseError(`${file.path} has no text.${reasons.join("")} Check that it is the right file.`);
  } catch (error) {
    if (!file.found || !(error instanceof ReqfuseError)) throw error;
    return {
      blocks: [],
      omissions: [`Left out: ${error.message}`],
      file,
      neighbours: new Neighbours(file.realPath, file.folder),
      images,
    };
  }
}

async function readDocument(
  { path, realPath, found }: DescriptionFile,
  neighbours: Neighbours,
): Promise<DescriptionDocument> {
  const extension = extname(realPath).toLowerCase() || extname(path).toLowerCase();
  const file = await readInput(path);
  // A folder of documents often holds an empty page that nobody has written yet.
  if (found && file.bytes.length < 100 && !file.bytes.toString().trim()) return { blocks: [] };
  return (await readerOf(file, extension))(file, neighbours);
}

/** What a file begins with counts for more than its name. */
function readerOf(file: InputFile, extension: string): Promise<Reader> {
  const opening = file.bytes.toString("latin1", 0, 500);
  if (UNREAD_EXTENSIONS.includes(extension)) {
    throw new ReqfuseError(`${file.name} is in a format that cannot be read as a description. Save it as DOCX or PDF.`);
  }
  const named = Object.values(FORMATS).find(({ extensions }) => extensions.includes(extension));
  if (isPdf(file)) return FORMATS.pdf.reader();
  if (isOfficeFile(file))
    return ([FORMATS.pptx, FORMATS.sheet, FORMATS.zip].find((format) => format === named) ?? FORMATS.docx).reader();
  return (named ?? (/<(mxfile|mxGraphModel)\b/.test(opening) ? FORMATS.drawio : FORMATS.text)).reader();
}
