import type { IParagraphStyleOptions, IStylesOptions } from "docx";

const NAVY = "1F3A5F";
const GREY = "55616F";

export const RULE = { style: "single", size: 4, color: "C9D2DC" } as const;

/** A4, in twentieths of a point. */
export const PAGE = { width: 11906, height: 16838, margin: 1247 };

const LABEL_WIDTH = 1700;

export const shade = (fill: string) => ({ type: "clear", fill }) as const;

const bar = (color: string) => ({ left: { style: "single", size: 18, space: 6, color } }) as const;

const heading = (outlineLevel: number, size: number, before: number) => ({
  run: { size, bold: true, color: NAVY },
  paragraph: { outlineLevel, keepNext: true, keepLines: true, spacing: { before, after: 80 } },
});

const style = (id: string, options: Pick<IParagraphStyleOptions, "run" | "paragraph">): IParagraphStyleOptions => ({
  id,
  name: id,
  basedOn: "Normal",
  ...options,
});

/** All formatting is in named styles, so that a house template can restyle the document. Sizes are in half points. */
export const DOCX_STYLES: IStylesOptions = {
  default: {
    document: { run: { font: "Arial", size: 20, color: "1D2733" }, paragraph: { spacing: { after: 100, line: 264 } } },
    title: { run: { size: 44, bold: true, color: NAVY } },
    heading1: heading(0, 32, 440),
    heading2: heading(1, 25, 380),
    heading3: heading(2, 21, 280),
    hyperlink: { run: { color: "1F5FA8", underline: { type: "none" } } },
  },
  paragraphStyles: [
    { id: "Normal", name: "Normal", quickFormat: true },
    style("Subtitle", { run: { size: 30, color: GREY } }),
    style("Contents", { paragraph: { border: { bottom: { ...RULE, size: 18, space: 8, color: NAVY } } } }),
    style("Requirement", { paragraph: { keepLines: true, keepNext: true } }),
    style("Quote", {
      run: { color: GREY, size: 18 },
      paragraph: { indent: { left: 160 }, spacing: { before: 140 }, border: bar(RULE.color) },
    }),
    style("Warning", {
      paragraph: {
        indent: { left: 160 },
        spacing: { before: 100 },
        border: bar("B45309"),
        shading: shade("FEF3E2"),
      },
    }),
    style("Fact", {
      run: { size: 18 },
      paragraph: { indent: { left: LABEL_WIDTH, hanging: LABEL_WIDTH }, spacing: { after: 20 } },
    }),
    style("Cell", { run: { size: 18 }, paragraph: { spacing: { before: 50, after: 50 } } }),
    style("Footer", { run: { size: 16, color: GREY }, paragraph: { alignment: "right" } }),
  ],
  characterStyles: [
    { id: "Label", name: "Label", run: { color: GREY } },
    { id: "Blank", name: "Blank", run: { bold: true, shading: shade("FFE98A") } },
  ],
};
