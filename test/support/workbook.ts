import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { xlsx } from "./office.js";

const STYLES = `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="&quot;K-&quot;000"/></numFmts>
<fonts><font><strike val="false"/></font><font><strike/></font></fonts>
<cellXfs><xf/><xf numFmtId="2"/><xf numFmtId="164"/><xf fontId="1"/><xf numFmtId="14"/></cellXfs></styleSheet>`;

/** The styles of `styledXlsx`, for a cell's `s` attribute. */
export const STYLE = { twoDecimals: 1, prefixed: 2, struck: 3, date: 4 };

/** A workbook of one sheet, whose XML `edit` may change. */
export function styledXlsx(rows: (string | number)[][], edit: (xml: string) => string): Uint8Array {
  const parts = unzipSync(xlsx({ Sheet: rows }));
  const sheet = "xl/worksheets/sheet0.xml";
  return zipSync({
    ...parts,
    [sheet]: strToU8(edit(strFromU8(parts[sheet] as Uint8Array))),
    "xl/styles.xml": strToU8(STYLES),
  });
}

export const merging =
  (...ranges: string[]) =>
  (xml: string): string =>
    xml.replace(
      "</sheetData>",
      `$&<mergeCells>${ranges.map((range) => `<mergeCell ref="${range}"/>`).join("")}</mergeCells>`,
    );
