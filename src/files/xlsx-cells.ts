import type { Element } from "domhandler";
import { DomUtils } from "htmlparser2";
import { format, isDateFormat } from "numfmt";
import { raised as raise } from "./marks.js";
import { elementsAt } from "./xml.js";

interface Font {
  struck: boolean;
  raised: boolean;
  white: boolean;
}

/** A stretch of a cell's text. Without a font of its own, it has the cell's. */
export interface TextRun {
  text: string;
  font?: Font;
}

export interface CellContext {
  sharedStrings: TextRun[][];
  /** A cell `isOnWhite` if nothing fills it. */
  styles: { numberFormat?: string; font?: Font; isOnWhite?: boolean }[];
  /** Whether day 0 is in 1904, as in old Mac workbooks. */
  from1904: boolean;
}

const DAYS_TO_1904 = 1462;
const [DATE, TIME] = ["yyyy-mm-dd", "h:mm"];

/** The formats that a workbook names only by number (ECMA-376, 18.8.30). Those that follow the reader's locale are ISO dates here. */
const BUILT_IN_FORMATS: Record<string, string> = {
  ...{ 1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 11: "0.00E+00", 12: "# ?/?", 13: "# ??/??" },
  ...{ 14: DATE, 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 18: `${TIME} AM/PM`, 19: `${TIME}:ss AM/PM`, 20: TIME },
  ...{ 21: `${TIME}:ss`, 22: `${DATE} ${TIME}`, 45: "mm:ss", 46: "[h]:mm:ss" },
};

export const isTrue = (flag: string | undefined): boolean => flag === "1" || flag === "true";

/** Tables and conditional formats fill cells too, in ways that are not worked out here. */
export function stylesOf(root: Element | undefined, hasTables: boolean): CellContext["styles"] {
  const fonts = elementsAt(root, "fonts", "font").map(fontOf);
  const formats = new Map(
    elementsAt(root, "numFmts", "numFmt").map(({ attribs }) => [attribs.numFmtId, attribs.formatCode]),
  );
  const hasOtherFills = hasTables || elementsAt(root, "dxfs", "dxf", "fill").length > 0;
  return elementsAt(root, "cellXfs", "xf").map(({ attribs: { numFmtId = "0", fontId = "0", fillId = "0" } }) => ({
    isOnWhite: fillId === "0" && !hasOtherFills,
    numberFormat: formats.get(numFmtId) ?? BUILT_IN_FORMATS[Number(numFmtId)],
    font: fonts[Number(fontId)],
  }));
}

const fontOf = (font: Element): Font => ({
  struck: elementsAt(font, "strike").some(({ attribs }) => isTrue(attribs.val ?? "1")),
  raised: elementsAt(font, "vertAlign").some(({ attribs }) => attribs.val === "superscript"),
  white: elementsAt(font, "color").some(
    ({ attribs: { rgb = "", theme, tint } }) => /^(..)?f{6}$/i.test(rgb) || (theme === "0" && !Number(tint)),
  ),
});

export const runsOf = (string: Element): TextRun[] =>
  [string, ...elementsAt(string, "r")].map((run) => ({
    text: unescaped(DomUtils.textContent(elementsAt(run, "t"))),
    font: elementsAt(run, "rPr").map(fontOf)[0],
  }));

/** Excel writes a character that XML cannot hold as _x000D_. */
const unescaped = (text: string): string =>
  text
    .replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
    .replace(/\r+\n?/g, "\n");

/** A cell's text as it is shown: a number in its format, a superscript after "^", and nothing that is struck out. */
export function readCell(cell: Element, context: CellContext): { text: string; struck: boolean; isUnseen: boolean } {
  const style = context.styles[Number(cell.attribs.s ?? 0)];
  let [text, struck, raised, white] = ["", false, false, true];
  for (const { text: part, font = style?.font } of contentOf(cell, style?.numberFormat, context)) {
    if (!part) continue;
    white &&= Boolean(font?.white);
    // A space that is struck out still separates two words.
    if (font?.struck && part.trim()) struck = true;
    else text += font?.raised && !raised && text && part.trim() ? raise(part) : part;
    raised = Boolean(font?.raised);
  }
  return { text, struck, isUnseen: (white && Boolean(style?.isOnWhite)) || style?.numberFormat === ";;;" };
}

function contentOf(cell: Element, numberFormat: string | undefined, context: CellContext): TextRun[] {
  const { t: type = "n" } = cell.attribs;
  if (type === "inlineStr") return elementsAt(cell, "is").flatMap(runsOf);
  const value = DomUtils.textContent(elementsAt(cell, "v"));
  if (value === "") return [];
  if (type === "s") return context.sharedStrings[Number(value)] ?? [];
  if (type === "b") return [{ text: isTrue(value) ? "TRUE" : "FALSE" }];
  return [{ text: type === "n" ? formatNumber(Number(value), numberFormat, context) : unescaped(value) }];
}

function formatNumber(value: number, pattern = "General", { from1904 }: CellContext): string {
  // "General" shortens a long number to fit its column, which would make two ids one.
  if (/^(general|@)$/i.test(pattern)) return String(Number(value.toPrecision(15)));
  const offset = from1904 && isDateFormat(pattern) ? DAYS_TO_1904 : 0;
  return format(pattern, value + offset, { throws: false, invalid: String(value), nbsp: false });
}
