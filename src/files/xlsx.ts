import { DomUtils } from "htmlparser2";
import readXlsxFile from "read-excel-file/node";
import { checkArchive } from "./archive.js";
import { type InputFile, malformed } from "./input-file.js";
import { parseMarkup } from "./markup.js";
import { extentGuard } from "./sheet-extent.js";

interface Sheet {
  name: string;
  hidden: boolean;
  /** From the first row of the sheet, empty rows included. */
  grid: string[][];
}

export async function sheetsOf(file: InputFile): Promise<Sheet[]> {
  try {
    const guard = extentGuard(file.name);
    const workbook: Buffer[] = [];
    await checkArchive(file, (entry, chunk) =>
      entry === "xl/workbook.xml" ? workbook.push(chunk) : guard(entry, chunk),
    );
    const hidden = hiddenSheets(String(Buffer.concat(workbook)), file.name);
    const sheets = await readXlsxFile(file.bytes, { trim: false });
    return sheets.map(({ sheet, data }) => ({
      name: sheet,
      hidden: hidden.includes(sheet),
      grid: data.map((row) => row.map(cellText)),
    }));
  } catch (error) {
    throw malformed(file.name, "XLSX", error);
  }
}

function hiddenSheets(workbook: string, place: string): string[] {
  const sheets = DomUtils.findAll(({ name }) => /(^|:)sheet$/.test(name), parseMarkup(workbook, { place, xml: true }));
  return sheets.flatMap(({ attribs: { name = "", state = "" } }) => (/hidden/i.test(state) ? [name] : []));
}

const cellText = (value: unknown): string =>
  value instanceof Date ? value.toISOString().slice(0, 10) : String(value ?? "");
