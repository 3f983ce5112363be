import { parse } from "node:path";
import { unique } from "../domain/collections.js";
import type { Description, Figure, Passage } from "../domain/description.js";
import { digest } from "../domain/digest.js";
import { ReqfuseError } from "../domain/errors.js";
import { withText } from "../files/blocks.js";
import { listFiles } from "./description-files.js";
import { drawingOf } from "./diagrams/drawing.js";
import type { FoundImage } from "./figures.js";
import { skippedSentences } from "./left-out.js";
import { passageTexts } from "./passages.js";
import { type FileReading, readDescriptionFile } from "./read-file.js";
import { secretsIn } from "./secrets.js";
import { sectionsOf } from "./sections.js";
import { withTranscripts } from "./transcripts.js";

const CHAPTER =
  /^(\d+\.? |((table of )?contents|introduction|overview|abstract|summary|slide \d+|inhalt(sverzeichnis)?|sommaire|índice)$)/i;

export interface Reading {
  description: Description & { files: string[] };
  /** The image of each figure, by its id. */
  images: Map<string, FoundImage>;
}

/** Reads files and folders as one description. The first file gives the title. */
export const readDescription = async (paths: string[]): Promise<Description> =>
  (await readWithImages(paths)).description;

/** The real path of every file whose content is part of a description. */
export const filesRead = async (paths: string[]): Promise<string[]> => (await readWithImages(paths)).description.files;

export async function readWithImages(paths: string[]): Promise<Reading> {
  const { files, skipped } = await listFiles(paths);
  const all: FileReading[] = [];
  for (const file of files) all.push(await readDescriptionFile(file));
  const readings = withoutIncluded(all);

  const omissions = unique([
    ...readings.flatMap((reading) => reading.omissions ?? []),
    ...skippedSentences([
      ...readings.flatMap(({ file, neighbours }) =>
        neighbours.skipped.map(({ name, reason }) => ({ name: `${name} (in ${file.name})`, reason })),
      ),
      ...skipped,
    ]),
  ]);
  const read = readings.filter(({ blocks }) => blocks.length > 0);
  const [first] = read;
  if (!first) {
    throw new ReqfuseError(
      omissions[0] ?? `There is no text in ${paths.join(", ") || "the description"}. Name a file that has some.`,
    );
  }
  const { passages, figures, images } = contentOf(read);
  const drawings = read.flatMap(({ file, diagrams }) => (diagrams ? [drawingOf(diagrams, file.name, passages)] : []));
  const secrets = (await Promise.all(read.map(secretsIn))).flat();
  const description = {
    title: titleOf(first),
    passages,
    ...(omissions.length > 0 && { omissions }),
    ...(drawings.length > 0 && { drawings }),
    ...(figures.length > 0 && { figures }),
    ...(secrets.length > 0 && { secrets }),
    files: unique(read.flatMap(({ file, neighbours }) => [file.realPath, ...neighbours.read])),
  };
  return { description: withTranscripts(description, () => undefined), images };
}

/** A file that another includes or shows is read there, and not again. Of files that include each other, the first stays. */
function withoutIncluded(readings: FileReading[]): FileReading[] {
  const kept = new Map(readings.map((reading) => [reading.file.realPath, reading]));
  for (const { file, neighbours } of readings) {
    if (!kept.has(file.realPath)) continue;
    const shown = [...neighbours.read].filter((path) => kept.get(path)?.blocks.every(({ text }) => !text));
    for (const path of [...neighbours.included, ...shown]) if (path !== file.realPath) kept.delete(path);
  }
  return [...kept.values()];
}

function contentOf(readings: FileReading[]) {
  const passages = new Map<string, Passage>();
  const figures: Figure[] = [];
  const images = new Map<string, FoundImage>();
  for (const { file, blocks, images: found } of readings) {
    for (const { heading, page, blocks: section } of sectionsOf(blocks)) {
      const place = { file: file.name, heading, ...(page && { page }) };
      for (const text of passageTexts(withText(section)).filter(Boolean)) {
        // Text that recurs is told apart by its place. In the very same place, it says nothing new.
        const id = passages.has(digest(text)) ? digest(text, file.name, heading, page) : digest(text);
        passages.set(id, { id, ...place, text });
      }
      for (const image of section.flatMap((block) => block.images ?? []).map((link) => found.get(link))) {
        if (!image || images.has(image.id)) continue;
        images.set(image.id, image);
        figures.push({ id: image.id, ...place, label: image.label, position: passages.size });
      }
    }
  }
  return { passages: [...passages.values()], figures, images };
}

/** The first heading, unless that opens a chapter rather than the document. */
function titleOf({ blocks, file }: FileReading): string {
  const heading = blocks.find(({ kind }) => kind === "heading")?.text;
  return heading && !CHAPTER.test(heading) ? heading : parse(file.name).name.replaceAll("_", " ");
}
