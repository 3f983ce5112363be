import { type Element, isTag } from "domhandler";
import { inFont, tickBox } from "../marks.js";
import { childAt, descendants, escapeMarkup, textIn } from "../markup.js";
import { equationText } from "./equation.js";
import { graphicHtml, imageHtml } from "./graphics.js";
import type { Part } from "./package.js";
import { WordFields } from "./word-fields.js";
import { isIllegible, pageColour, shaded, tableColour } from "./word-ink.js";
import { WordNumbering } from "./word-numbering.js";
import { isOn, nearest, settingOf, WordStyles } from "./word-styles.js";
import { tableHtml } from "./word-table.js";

interface Context {
  part: Part;
  /** The styles of the paragraph around, nearest first. */
  styles: Element[];
  font?: string;
  /** The colour behind the text, if it is known. */
  background?: string;
  /** The alternative text of the drawing around. */
  label?: string;
  /** Collects the paragraph's text boxes, which are read after it. */
  boxes?: string[];
}

/**
 * Writes what Word shows as HTML. Converters such as mammoth lose automatic numbers, tick boxes and equations, and keep
 * hidden text. An element that is not known here is looked into, so its text is never lost.
 */
export class WordHtml {
  readonly leftOut = { hidden: [] as string[], deleted: [] as string[], contents: [] as string[] };
  /** The footnotes and endnotes that the text refers to, in its order. */
  readonly notes: { kind: string; id: string | undefined }[] = [];
  readonly #styles: WordStyles;
  readonly #numbering: WordNumbering;
  readonly #pageColour: string | undefined;
  readonly #fields = new WordFields();

  constructor(main: Part) {
    this.#pageColour = pageColour(main);
    this.#styles = new WordStyles(main.related("styles")[0]?.root);
    this.#numbering = new WordNumbering(main.related("numbering")[0]?.root, this.#styles);
  }

  of(element: Element | undefined, part: Part): string {
    this.#fields.closeAll();
    return this.#children(element, { part, styles: [], background: this.#pageColour });
  }

  #children(parent: Element | undefined, context: Context): string {
    return (parent?.children ?? []).map((child) => (isTag(child) ? this.#element(child, context) : "")).join("");
  }

  #element(element: Element, context: Context): string {
    const { name, attribs } = element;
    switch (name) {
      case "w:p":
        return this.#paragraph(element, context);
      case "w:r":
        return this.#run(element, context);
      case "w:t":
        return this.#fields.inInstruction ? "" : escapeMarkup(inFont(textIn(element), context.font));
      case "w:sym":
        return escapeMarkup(
          inFont(String.fromCharCode(Number.parseInt(attribs["w:char"] ?? "", 16)), attribs["w:font"]),
        );
      case "w:tab":
      case "w:ptab":
        return " ";
      case "w:br":
      case "w:cr":
        return "<br>";
      case "w:noBreakHyphen":
        return "-";
      case "w:fldChar":
        return escapeMarkup(this.#fields.pass(element));
      case "w:instrText":
        this.#fields.instruct(textIn(element));
        return "";
      case "w:del":
        this.leftOut.deleted.push(descendants(element, "w:delText").map(textIn).join(""));
        return "";
      case "w:pPr":
      case "w:rPr":
      case "w:moveFrom":
        return "";
      case "w:footnoteReference":
      case "w:endnoteReference":
        return `[${this.notes.push({ kind: name.slice(2, -"Reference".length), id: attribs["w:id"] })}]`;
      case "w:tbl":
        return this.#table(element, context);
      case "w:sdt":
        return this.#contentControl(element, context);
      case "m:oMath":
        return escapeMarkup(equationText(element));
      case "mc:AlternateContent":
        return (
          this.#children(childAt(element, "mc:Choice"), context) ||
          this.#children(childAt(element, "mc:Fallback"), context)
        );
      case "w:txbxContent":
        context.boxes?.push(this.#children(element, { ...context, background: undefined }));
        return "";
      case "wp:inline":
      case "wp:anchor":
        return this.#children(element, { ...context, label: childAt(element, "wp:docPr")?.attribs.descr });
      case "a:blip":
      case "v:imagedata":
      case "w:altChunk":
        return imageHtml(
          context.part.target(attribs["r:embed"] ?? attribs["r:link"] ?? attribs["r:id"]),
          context.label,
        );
      case "dgm:relIds":
      case "c:chart":
        return graphicHtml(element, context.part);
      default:
        return this.#children(element, context);
    }
  }

  #table(table: Element, context: Context): string {
    const around = tableColour(
      table,
      this.#styles.chain(settingOf(table, "w:tblPr", "w:tblStyle")),
      context.background,
    );
    return tableHtml(table, (cell) =>
      this.#children(cell, { ...context, background: shaded(childAt(cell, "w:tcPr", "w:shd"), around) }),
    );
  }

  #paragraph(paragraph: Element, { part, background: around }: Context): string {
    const { heading, isContents } = this.#styles.roleOf(paragraph);
    if (heading && !this.#fields.inInstruction) this.#fields.closeAll();
    const styles = this.#styles.chain(settingOf(paragraph, "w:pPr", "w:pStyle"));
    const boxes: string[] = [];
    const background = shaded(nearest([paragraph, ...styles], "w:pPr", "w:shd"), around);
    const html = this.#children(paragraph, { part, styles, boxes, background });
    if (isContents) return html && this.#leaveOut("contents", paragraph);
    const ending = [
      ...descendants(childAt(paragraph, "w:pPr"), "w:rPr").map(({ parent }) => parent as Element),
      ...styles,
    ];
    const isGone = !html && (isOn(nearest(ending, "w:rPr", "w:vanish")) || nearest(ending, "w:rPr", "w:del"));
    const { marker = "", depth } = (!isGone && this.#numbering.next(paragraph)) || {};
    // A number alone, as in a table's first column, is an id. A bullet alone is nothing.
    const shown = !html.trim() && (heading || marker === "-") ? "" : `${escapeMarkup(marker)} ${html}`;
    const own = heading
      ? `<h${heading}>${shown}</h${heading}>`
      : `<p${marker ? ` data-item=${depth}` : ""}>${shown}</p>`;
    return own + boxes.join("");
  }

  #run(run: Element, context: Context): string {
    const holders = [run, ...this.#styles.chain(settingOf(run, "w:rPr", "w:rStyle")), ...context.styles];
    const look = (name: string): Element | undefined => nearest(holders, "w:rPr", name);
    const isHidden = isOn(look("w:vanish")) || (hasWords(run) && isIllegible(holders, context.background));
    const font = look("w:rFonts")?.attribs["w:ascii"];
    const html = this.#children(run, { ...context, font, boxes: isHidden ? [] : context.boxes });
    if (isHidden) return this.#leaveOut("hidden", run);
    if (this.#fields.inContents) return this.#leaveOut("contents", run);
    const position = settingOf(look("w:vertAlign"));
    // In half points. Word itself shifts text by less, to line it up with an equation or a picture.
    const rise = hasWords(run) && wordsIn(run).length < 5 ? Number(settingOf(look("w:position"))) : 0;
    const tag = position === "superscript" || rise >= 6 ? "sup" : position === "subscript" ? "sub" : "";
    const placed = tag && html ? `<${tag}>${html}</${tag}>` : html;
    return isOn(look("w:strike")) || isOn(look("w:dstrike")) ? `<s>${placed}</s>` : placed;
  }

  #contentControl(control: Element, context: Context): string {
    const settings = childAt(control, "w:sdtPr");
    const box = childAt(settings, "w14:checkbox");
    const html = this.#children(childAt(control, "w:sdtContent"), context);
    // The box is drawn in any font that the author likes, but its state is recorded.
    const ticked = ["1", "true"].includes(childAt(box, "w14:checked")?.attribs["w14:val"] ?? "");
    if (box) return html && tickBox(ticked);
    return html && isOn(childAt(settings, "w:showingPlcHdr")) ? `[not filled in: ${html}]` : html;
  }

  #leaveOut(kind: keyof WordHtml["leftOut"], element: Element): string {
    this.leftOut[kind].push(wordsIn(element));
    return "";
  }
}

const hasWords = (run: Element): boolean => textIn(childAt(run, "w:t")).trim() !== "";

export const wordsIn = (element: Element): string => descendants(element, "w:t").map(textIn).join("");
