import { realpath } from "node:fs/promises";
import { extname, parse } from "node:path";
import type { Description, Passage } from "../domain/description.js";
import { digest } from "../domain/digest.js";
import { ReqfuseError } from "../domain/errors.js";
import type { Block } from "../files/blocks.js";
import { type InputFile, readInput } from "../files/input-file.js";
import { isOfficeFile, isPdf } from "../files/signature.js";
import { type DescriptionFile, listFiles } from "./description-files.js";
import { type Document, FORMATS, UNREAD_EXTENSIONS } from "./formats.js";
import { passageTexts } from "./passages.js";
import { sectionsOf } from "./sections.js";

const CHAPTER =
  /^(\d+\.? |((table of )?contents|introduction|overview|abstract|summary|inhalt(sverzeichnis)?|sommaire|índice)$)/i;

/** Reads files and folders as one description. The first file gives the title. */
export async function readDescription(paths: string[]): Promise<Description> {
  const passages = new Map<string, Passage>();
  const omissions: string[] = [];
  let title: string | undefined;
  for (const file of await listFiles(paths)) {
    const { blocks, omissions: omitted = [] } = await readDocument(file);
    omissions.push(...omitted);
    if (blocks.length > 0) title ??= titleOf(blocks, file);
    for (const { heading, page, blocks: section } of sectionsOf(blocks)) {
      for (const text of passageTexts(section).filter(Boolean)) {
        // Text that recurs is told apart by its place. In the very same place, it says nothing new.
        const id = passages.has(digest(text)) ? digest(text, file.name, heading, page) : digest(text);
        passages.set(id, { id, file: file.name, heading, ...(page && { page }), text });
      }
    }
  }
  if (title === undefined) {
    throw new ReqfuseError(
      omissions[0] ?? `There is no text in ${paths.join(", ") || "the description"}. Name a file that has some.`,
    );
  }
  return { title, passages: [...passages.values()], ...(omissions.length > 0 && { omissions }) };
}

/** The real path of every file whose content is part of a description. */
export const filesRead = async (paths: string[]): Promise<string[]> =>
  Promise.all((await listFiles(paths)).map(({ path }) => realpath(path)));

/** The first heading, unless that opens a chapter rather than the document. */
function titleOf(blocks: Block[], { name }: DescriptionFile): string {
  const heading = blocks.find(({ kind }) => kind === "heading")?.text;
  return heading && !CHAPTER.test(heading) ? heading : parse(name).name.replaceAll("_", " ");
}

async function readDocument({ path, found }: DescriptionFile): Promise<Document> {
  if (UNREAD_EXTENSIONS.includes(extname(path).toLowerCase())) {
    const omission = `${path} is in a format that cannot be read as a description. Save it as DOCX or PDF.`;
    if (found) return { blocks: [], omissions: [omission] };
    throw new ReqfuseError(omission);
  }
  const file = await readInput(path);
  // A folder of documents often holds an empty page that nobody has written yet.
  if (found && file.bytes.length < 100 && !file.bytes.toString().trim()) return { blocks: [] };
  const document: Document = await formatOf(file).read(file);
  const blocks = document.blocks.filter(({ text }) => text);
  if (!found && blocks.length === 0) throw new ReqfuseError(`${path} has no text. Check that it is the right file.`);
  return { ...document, blocks };
}

function formatOf(file: InputFile) {
  if (isPdf(file)) return FORMATS.pdf;
  if (isOfficeFile(file)) return FORMATS.docx;
  const extension = extname(file.name).toLowerCase();
  return Object.values(FORMATS).find(({ extensions }) => extensions.includes(extension)) ?? FORMATS.text;
}
