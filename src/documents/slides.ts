import type { Element } from "domhandler";
import { type Block, type Document, leftOut } from "../files/blocks.js";
import { readHtml } from "../files/html.js";
import { type InputFile, malformed } from "../files/input-file.js";
import { descendants, textIn } from "../files/markup.js";
import { openPackage } from "../files/office/package.js";
import { slideHtml } from "../files/office/slide-html.js";

/** A slide's number is its page. Its notes follow it. */
export async function readSlides(file: InputFile): Promise<Document> {
  try {
    const { main, entries } = await openPackage(file);
    if (main.root?.name !== "p:presentation") throw new Error("it holds no presentation");
    const blocks: Block[][] = [];
    const [hidden, hiddenSlides, comments, loose]: [string[], number[], string[], string[]] = [[], [], [], []];
    for (const [index, { attribs }] of descendants(main.root, "p:sldId").entries()) {
      const [slide, page] = [main.open(attribs["r:id"]), index + 1];
      if (!slide) continue;
      if (["0", "false"].includes(slide.root?.attribs.show ?? "")) {
        hiddenSlides.push(page);
        continue;
      }
      const own = slideHtml(slide, hidden);
      const notes = slide
        .related("notesSlide")
        .map((part) => slideHtml(part, hidden))
        .join("");
      const html = `${own.startsWith("<h1>") ? "" : `<h1>Slide ${page}</h1>`}${own}${notes.replace(/^<p[^>]*>/, "<p>Speaker's notes: ")}`;
      blocks.push(readHtml(html, file.name).blocks.map((block) => ({ ...block, page })));
      const isLoose = (line: Element): boolean =>
        ["a:stCxn", "a:endCxn"].some((end) => descendants(line, end).length === 0);
      if (descendants(slide.root, "p:cxnSp").some(isLoose)) loose.push(String(page));
      comments.push(...slide.related("comments").map(({ root }) => textIn(root)));
    }
    const omissions = [
      ...hiddenSlides.map((page) => `${file.name}: left out slide ${page}, which is hidden.`),
      ...(loose.length > 0
        ? [
            `${file.name}: left out lines that do not connect two shapes, on slide ${loose.join(", ")}. To have them read as figures, save the file as PDF.`,
          ]
        : []),
      ...leftOut(file.name, "hidden text", hidden),
      ...leftOut(file.name, "comments", comments),
    ];
    return { blocks: blocks.flat(), embedded: entries, omissions };
  } catch (error) {
    throw malformed(file.name, "PPTX", error);
  }
}
