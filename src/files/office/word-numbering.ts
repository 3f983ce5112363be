import type { Element } from "domhandler";
import { listNumber } from "../list-numbers.js";
import { inFont, isTickMark } from "../marks.js";
import { childAt, childElements, descendants } from "../markup.js";
import { isOn, nearest, settingOf, type WordStyles } from "./word-styles.js";

const LEVELS = [0, 1, 2, 3, 4, 5, 6, 7, 8];

interface List {
  levels: (Element | undefined)[];
  /** The last number of each level. Lists with one definition count together. */
  counts: (number | undefined)[];
  /** Where this list makes a level start again, until it has done so. */
  restarts: (string | undefined)[];
}

/** Counts paragraphs as Word does (ECMA-376, 17.9). The file holds only the rules, never the numbers. */
export class WordNumbering {
  readonly #lists = new Map<string | undefined, List>();
  readonly #styles: WordStyles;

  constructor(root: Element | undefined, styles: WordStyles) {
    this.#styles = styles;
    const definitions = descendants(root, "w:abstractNum").map((element) => ({ element, counts: [] }));
    const byId = new Map(definitions.map((one) => [one.element.attribs["w:abstractNumId"], one]));
    const byStyle = new Map(definitions.map((one) => [settingOf(one.element, "w:styleLink"), one]));
    for (const list of descendants(root, "w:num")) {
      const own = byId.get(settingOf(list, "w:abstractNumId"));
      const definition = byStyle.get(settingOf(own?.element, "w:numStyleLink") ?? "") ?? own;
      if (!definition) continue;
      const at = (parent: Element, name: string, level: number): Element | undefined =>
        childElements(parent, name).find(({ attribs }) => Number(attribs["w:ilvl"]) === level);
      const overrides = LEVELS.map((level) => at(list, "w:lvlOverride", level));
      this.#lists.set(list.attribs["w:numId"], {
        levels: LEVELS.map((level) => childAt(overrides[level], "w:lvl") ?? at(definition.element, "w:lvl", level)),
        counts: definition.counts,
        restarts: overrides.map((override) => settingOf(override, "w:startOverride")),
      });
    }
  }

  /** Counts a paragraph, and gives the number or bullet that stands before it, if any does. */
  next(paragraph: Element): { marker: string; depth: number } | undefined {
    const style = settingOf(paragraph, "w:pPr", "w:pStyle");
    const holders = [paragraph, ...this.#styles.chain(style)];
    const setting = (name: string): string | undefined => settingOf(nearest(holders, "w:pPr", "w:numPr", name));
    const list = this.#lists.get(setting("w:numId") ?? "");
    if (!list) return undefined;
    const linked = list.levels.findIndex((level) => style && settingOf(level, "w:pStyle") === style);
    const index = Number(
      settingOf(paragraph, "w:pPr", "w:numPr", "w:ilvl") ?? (linked < 0 ? (setting("w:ilvl") ?? 0) : linked),
    );
    if (!list.levels[index]) return undefined;
    count(list, index);
    return { marker: markerOf(list, index), depth: index + 1 };
  }
}

function count({ levels, counts, restarts }: List, index: number): void {
  for (const level of LEVELS) {
    const start = Number(settingOf(levels[level], "w:start") ?? 0);
    if (level < index) counts[level] ??= Number(restarts[level] ?? start);
    else if (level === index) counts[level] = Number(restarts[level] ?? (counts[level] ?? start - 1) + 1);
    else if (index < Number(settingOf(levels[level], "w:lvlRestart") ?? level)) counts[level] = undefined;
    if (level <= index) restarts[level] = undefined;
  }
}

function markerOf({ levels, counts }: List, index: number): string {
  const level = levels[index];
  const pattern = (settingOf(level, "w:lvlText") ?? "").slice(0, 100);
  if (settingOf(level, "w:numFmt") === "bullet") {
    const bullet = inFont(pattern, childAt(level, "w:rPr", "w:rFonts")?.attribs["w:ascii"]);
    return isTickMark(bullet) ? `- ${bullet}` : "-";
  }
  return pattern.replace(/%([1-9])/g, (_, digit) => {
    const style = isOn(childAt(level, "w:isLgl")) ? "decimal" : settingOf(levels[digit - 1], "w:numFmt");
    return style === "none" ? "" : listNumber(counts[digit - 1] ?? 0, style);
  });
}
