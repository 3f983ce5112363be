import { ReqfuseError } from "../domain/errors.js";
import { leftOut } from "../files/blocks.js";
import { type InputFile, malformed } from "../files/input-file.js";
import { withWordsJoined } from "./broken-words.js";
import type { DescriptionDocument } from "./formats.js";
import { layOut } from "./pdf/layout.js";
import { withPdf } from "./pdf/open.js";
import { type PageContent, readPage } from "./pdf/page.js";

export async function readPdf(file: InputFile): Promise<DescriptionDocument> {
  const pages = await pagesOf(file);
  const figures = pages.flatMap((content, index) => content.figures.map((figure) => ({ ...figure, page: index + 1 })));
  const render = async (figure: (typeof figures)[number]): Promise<Uint8Array> =>
    (await import("./pdf/render.js")).renderPart(file.bytes, figure);
  return {
    blocks: withWordsJoined(layOut(pages.map(({ lines }) => lines))),
    renderers: new Map(figures.map((figure) => [figure.id ?? "", () => render(figure)])),
    omissions: [
      ...leftOut(
        file.name,
        "hidden text",
        pages.flatMap(({ hidden }) => hidden),
      ),
      ...leftOut(
        file.name,
        "comments",
        pages.flatMap(({ comments }) => comments),
      ),
      ...figures
        .filter(({ id }) => !id)
        .map(({ page }) => `${file.name}, p. ${page}: left out an image that cannot be decoded. Save the page as PNG.`),
    ],
  };
}

async function pagesOf({ name, bytes }: InputFile): Promise<PageContent[]> {
  try {
    return await withPdf(bytes, async (pdf) => {
      const pages: PageContent[] = [];
      for (let number = 1; number <= pdf.numPages; number++) {
        const page = await pdf.getPage(number);
        pages.push(await readPage(page));
        page.cleanup();
      }
      return pages;
    });
  } catch (error) {
    if (error instanceof Error && error.name === "PasswordException") {
      throw new ReqfuseError(`${name} is encrypted. Save a copy with no password.`, { cause: error });
    }
    throw malformed(name, "PDF", error);
  }
}
