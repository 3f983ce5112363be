const NAVY = "1F3A5F";
const GREY = "55616F";
const RULE = "C9D2DC";

/** Lengths are in points. */
export interface ParagraphStyle {
  /** As Word stores it, in any language. A template's style of this name is used in place of ours. */
  name: string;
  size: number;
  before?: number;
  after?: number;
  indent?: number;
  /** Whether the first line starts at the margin, with a label. */
  hanging?: boolean;
  bold?: boolean;
  colour?: string;
  keepNext?: boolean;
  outlineLevel?: number;
  border?: { side: "top" | "left" | "bottom"; width: number; space: number; colour: string };
  fill?: string;
}

const heading = (level: number, size: number, before: number, after: number): ParagraphStyle => ({
  ...{ name: `heading ${level}`, size, before, after, outlineLevel: level - 1 },
  ...{ bold: true, colour: NAVY, keepNext: true },
});

const bar = (colour: string) => ({ side: "left", width: 2, space: 5, colour }) as const;

/** All formatting is in named styles, so that a template can restyle the document. */
export const PARAGRAPH_STYLES = {
  Normal: { name: "Normal", size: 9.5, after: 5 },
  Title: { name: "Title", size: 24, after: 8, bold: true, colour: NAVY },
  Subtitle: {
    name: "Subtitle",
    size: 15,
    after: 18,
    colour: GREY,
    border: { side: "bottom", width: 2, space: 10, colour: NAVY },
  },
  Heading1: heading(1, 14, 16, 5),
  Heading2: heading(2, 11, 11, 4),
  Heading3: { ...heading(3, 9.5, 7, 2), border: { side: "top", width: 0.5, space: 4, colour: RULE } },
  FrontHeading: { name: "Front Heading", size: 11.5, before: 24, after: 5, bold: true, colour: NAVY, keepNext: true },
  TOC1: { name: "toc 1", size: 9.5, before: 3, bold: true },
  TOC2: { name: "toc 2", size: 9.5, before: 1, indent: 12 },
  Requirement: { name: "Requirement", size: 9.5, after: 3, keepNext: true },
  Fact: { name: "Fact", size: 8.5, after: 1, indent: 66, hanging: true },
  Passage: { name: "Cited Passage", size: 7.5, after: 3, indent: 8, colour: GREY, border: bar(RULE) },
  Warning: { name: "Warning", size: 9, before: 3, after: 3, indent: 8, border: bar("B45309"), fill: "FEF3E2" },
  Caption: { name: "caption", size: 8.5, before: 4, after: 6, colour: GREY },
  Cell: { name: "Table Text", size: 8, before: 2, after: 2 },
  HeaderCell: { name: "Table Heading", size: 8, before: 2, after: 2, bold: true, keepNext: true },
  Footer: { name: "footer", size: 8, colour: GREY },
} as const satisfies Record<string, ParagraphStyle>;

export type ParagraphStyleId = keyof typeof PARAGRAPH_STYLES;

export const CELL_MARGIN = 4;

/** Word measures in twentieths of a point. */
export const twips = (points: number): number => Math.round(points * 20);

const colourOf = (colour: string): string => `<w:color w:val="${colour}"/>`;
const shading = (fill: string): string => `<w:shd w:val="clear" w:color="auto" w:fill="${fill}"/>`;
const line = ({ side, width, space, colour }: { side: string; width: number; space: number; colour: string }): string =>
  `<w:${side} w:val="single" w:sz="${width * 8}" w:space="${space}" w:color="${colour}"/>`;

/** In the order that the format demands. */
function paragraphProperties(style: ParagraphStyle): string {
  const { size, before = 0, after = 0, indent, hanging, bold, colour, keepNext, outlineLevel, border, fill } = style;
  const paragraph = [
    keepNext && "<w:keepNext/><w:keepLines/>",
    border && `<w:pBdr>${line(border)}</w:pBdr>`,
    fill && shading(fill),
    `<w:spacing w:before="${twips(before)}" w:after="${twips(after)}"/>`,
    indent && `<w:ind w:left="${twips(indent)}" w:hanging="${hanging ? twips(indent) : 0}"/>`,
    outlineLevel !== undefined && `<w:outlineLvl w:val="${outlineLevel}"/>`,
  ];
  const run = [bold && "<w:b/>", colour && colourOf(colour), `<w:sz w:val="${size * 2}"/>`];
  return `<w:pPr>${paragraph.filter(Boolean).join("")}</w:pPr><w:rPr>${run.filter(Boolean).join("")}</w:rPr>`;
}

const CHARACTER_STYLES = {
  Hyperlink: colourOf("1F5FA8"),
  Strong: "<w:b/>",
  Quiet: colourOf(GREY),
  Blank: `<w:b/>${shading("FFE98A")}`,
  Added: `${colourOf("14622E")}<w:u w:val="single"/>${shading("E2F5E7")}`,
  Removed: `<w:strike/>${colourOf("A12318")}${shading("FDE8E6")}`,
};

const TABLE_STYLE = `<w:tblPr><w:tblBorders>${["bottom", "insideH"].map((side) => line({ side, width: 0.5, space: 0, colour: RULE })).join("")}</w:tblBorders>\
<w:tblCellMar>${["left", "right"].map((side) => `<w:${side} w:w="${twips(CELL_MARGIN)}" w:type="dxa"/>`).join("")}</w:tblCellMar></w:tblPr>\
<w:tblStylePr w:type="firstRow"><w:tcPr>${shading("E8EEF5")}</w:tcPr></w:tblStylePr>`;

export type StyleId = ParagraphStyleId | keyof typeof CHARACTER_STYLES | "SpecificationTable";

export const STYLES = [
  ...Object.entries(PARAGRAPH_STYLES).map(([id, style]) => ({
    id,
    type: "paragraph",
    name: style.name,
    properties: paragraphProperties(style),
  })),
  ...Object.entries(CHARACTER_STYLES).map(([id, run]) => ({
    id,
    type: "character",
    name: id,
    properties: `<w:rPr>${run}</w:rPr>`,
  })),
  { id: "SpecificationTable", type: "table", name: "Specification Table", properties: TABLE_STYLE },
];

export const DOCUMENT_DEFAULTS = `<w:docDefaults>\
<w:rPrDefault><w:rPr><w:rFonts w:ascii="Arial" w:hAnsi="Arial" w:cs="Arial"/>${colourOf("1D2733")}</w:rPr></w:rPrDefault>\
<w:pPrDefault><w:pPr><w:widowControl/></w:pPr></w:pPrDefault>\
</w:docDefaults>`;
