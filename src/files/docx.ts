import { unique } from "../domain/collections.js";
import { type Document, leftOut, tidy } from "./blocks.js";
import { readHtml } from "./html.js";
import { type InputFile, malformed } from "./input-file.js";
import { descendants } from "./markup.js";
import { openPackage, type Part } from "./office/package.js";
import { WordHtml, wordsIn } from "./office/word-html.js";

/**
 * The text of a DOCX as Word shows it, without its tables of contents.
 * `margins` is what the page headers and footers say, such as a classification.
 */
export async function readDocx(file: InputFile): Promise<Document & { margins: string[] }> {
  try {
    const { main, entries } = await openPackage(file);
    if (main.root?.name !== "w:document") throw new Error("it holds no Word document");
    const word = new WordHtml(main);
    const html = word.of(main.root, main) + notesHtml(word, main);
    const margins = [...main.related("header"), ...main.related("footer")].map((part) =>
      tidy(
        readHtml(word.of(part.root, part), file.name)
          .blocks.map(({ text }) => text)
          .join(" "),
      ),
    );
    const comments = descendants(main.related("comments")[0]?.root, "w:comment").map(wordsIn);
    return {
      // Word splits a run wherever it was edited, even within a power.
      blocks: readHtml(html.replace(/<\/(su[bp])><\1>/g, ""), file.name).blocks,
      margins: unique(margins).filter((text) => /\p{L}{5}/u.test(text)),
      embedded: entries,
      omissions: [
        ...leftOut(file.name, "hidden text", word.leftOut.hidden),
        ...leftOut(file.name, "tracked deletions", word.leftOut.deleted),
        ...leftOut(file.name, "comments", comments),
        ...(descendants(main.root, "wps:cNvCnPr").length > 0
          ? [
              `${file.name}: left out the arrows of a diagram drawn in Word. To have it read as a figure, save the file as PDF.`,
            ]
          : []),
        ...leftOut(file.name, "a table of contents", [word.leftOut.contents.slice(0, 40).join(" ")]),
      ],
    };
  } catch (error) {
    throw malformed(file.name, "DOCX", error);
  }
}

function notesHtml(word: WordHtml, main: Part): string {
  const notes = new Map(
    ["footnote", "endnote"].flatMap((kind) =>
      main
        .related(`${kind}s`)
        .flatMap((part) =>
          descendants(part.root, `w:${kind}`).map((note) => [kind + note.attribs["w:id"], { note, part }] as const),
        ),
    ),
  );
  return word.notes
    .map(({ kind, id }, index) => {
      const { note, part = main } = notes.get(kind + id) ?? {};
      notes.delete(kind + id);
      return word.of(note, part).replace(/^<p[^>]*>/, `<p>[${index + 1}] `);
    })
    .join("");
}
