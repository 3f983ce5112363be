import readXlsxFile from "read-excel-file/node";
import { checkArchive } from "./archive.js";
import { type InputFile, malformed } from "./input-file.js";
import { extentGuard } from "./sheet-extent.js";

interface Sheet {
  name: string;
  /** From the first row of the sheet, empty rows included. */
  grid: string[][];
}

export async function sheetsOf(file: InputFile): Promise<Sheet[]> {
  try {
    await checkArchive(file, extentGuard(file.name));
    const sheets = await readXlsxFile(file.bytes, { trim: false });
    return sheets.map(({ sheet, data }) => ({ name: sheet, grid: data.map((row) => row.map(cellText)) }));
  } catch (error) {
    throw malformed(file.name, "XLSX", error);
  }
}

const cellText = (value: unknown): string =>
  value instanceof Date ? value.toISOString().slice(0, 10) : String(value ?? "");
