import type { Element } from "domhandler";
import { childAt, childElements, descendants } from "../markup.js";

export const settingOf = (parent: Element | undefined, ...path: string[]): string | undefined =>
  childAt(parent, ...path)?.attribs["w:val"];

/** A switch such as `<w:vanish/>` is on unless its value says otherwise. */
export const isOn = (element: Element | undefined): boolean =>
  element !== undefined && !["0", "false", "off"].includes(element.attribs["w:val"] ?? "");

/** The nearest of several elements' settings, such as a run's own and then those of its styles. */
export const nearest = (holders: Element[], ...path: string[]): Element | undefined =>
  holders.map((holder) => childAt(holder, ...path)).find(Boolean);

/** No real style has this many ancestors, but styles can be based on each other in a circle. */
const MOST_ANCESTORS = 20;

export class WordStyles {
  readonly #styles: Map<string | undefined, Element>;

  constructor(root: Element | undefined) {
    this.#styles = new Map(descendants(root, "w:style").map((style) => [style.attribs["w:styleId"], style]));
  }

  /** A style and those that it is based on, nearest first. */
  chain(id: string | undefined): Element[] {
    const chain: Element[] = [];
    for (let style = id && this.#styles.get(id); style && chain.length < MOST_ANCESTORS; ) {
      chain.push(style);
      style = this.#styles.get(settingOf(style, "w:basedOn") ?? "");
    }
    return chain;
  }

  /** What a paragraph is for. Built-in styles have English names in every language, and custom ones an outline level. */
  roleOf(paragraph: Element): { heading?: number; isContents?: boolean } {
    const id = settingOf(paragraph, "w:pPr", "w:pStyle");
    const chain = this.chain(id);
    const names = [
      ...chain.flatMap((style) => childElements(style, "w:name")).map((name) => settingOf(name) ?? ""),
      id ?? "",
    ];
    if (names.some((name) => /^(toc ?(\d|heading)|contents ?(\d|heading)|table of figures)$/i.test(name)))
      return { isContents: true };
    if (/^title$/i.test(names[0] ?? "")) return { heading: 1 };
    const outline = settingOf(nearest([paragraph, ...chain], "w:pPr", "w:outlineLvl"));
    const level = outline
      ? Number(outline) + 1
      : Number(names.map((name) => /^heading ?(\d)$/i.exec(name)?.[1]).find(Boolean));
    return level >= 1 && level <= 9 ? { heading: Math.min(level, 6) } : {};
  }
}
