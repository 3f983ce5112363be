import { getDocumentProxy } from "unpdf";
import { ReqfuseError } from "../domain/errors.js";
import { type InputFile, malformed } from "../files/input-file.js";
import type { Document } from "./formats.js";
import { type Fragment, layOut } from "./pdf-layout.js";

/** A scanner or a stamp may leave a page number or a few words on a page that is otherwise an image. */
const FEWEST_CHARACTERS = 30;

export async function readPdf(file: InputFile): Promise<Document> {
  const pages = await pagesOf(file);
  const blank = pages.flatMap((page, index) => (charactersIn(page) < FEWEST_CHARACTERS ? [index + 1] : []));
  if (blank.length === pages.length) {
    throw new ReqfuseError(`${file.name} has no text, so it is probably scanned. Run it through OCR first.`);
  }
  const omission = `${file.name} has next to no text on page ${blank.join(", ")}. If that is scanned, run it through OCR.`;
  return { blocks: layOut(pages), omissions: blank.length ? [omission] : [] };
}

const charactersIn = (page: Fragment[]): number => page.reduce((sum, { text }) => sum + text.trim().length, 0);

async function pagesOf({ name, bytes }: InputFile): Promise<Fragment[][]> {
  try {
    const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
    const pages: Fragment[][] = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      const { items } = await (await pdf.getPage(number)).getTextContent();
      pages.push(items.filter((item) => "str" in item).map(fragmentOf));
    }
    await pdf.loadingTask.destroy();
    return pages;
  } catch (error) {
    if (error instanceof Error && error.name === "PasswordException") {
      throw new ReqfuseError(`${name} is encrypted. Save a copy with no password.`, { cause: error });
    }
    throw malformed(name, "PDF", error);
  }
}

function fragmentOf(item: { str: string; width: number; fontName: string; transform: number[] }): Fragment {
  const [, , skew = 0, scale = 0, x = 0, y = 0] = item.transform;
  return { text: item.str, x, y, width: item.width, size: Math.hypot(skew, scale), font: item.fontName };
}
