import { type Element, isTag } from "domhandler";
import { listNumber } from "../list-numbers.js";
import { inFont, isTickMark } from "../marks.js";
import { childAt, childElements, escapeMarkup, textIn } from "../markup.js";
import { equationText } from "./equation.js";

/** The paragraphs of a shape or a cell. A slide's body has bullets unless it says otherwise. */
export function textHtml(body: Element | undefined, { hasBullets = false } = {}): string {
  const counts: number[] = [];
  const paragraphs = (body ? childElements(body, "a:p") : []).map((paragraph) => {
    const html = paragraph.children.filter(isTag).map(runHtml).join("");
    if (!html.trim()) return "";
    const settings = childAt(paragraph, "a:pPr");
    const level = Math.min(Math.max(0, Math.trunc(Number(settings?.attribs.lvl) || 0)), 8);
    const numbering = childAt(settings, "a:buAutoNum")?.attribs;
    counts.length = numbering ? level + 1 : level;
    if (numbering) counts[level] = (counts[level] ?? Number(numbering.startAt ?? 1) - 1) + 1;
    const marker = numbering ? numberText(counts[level] ?? 1, numbering.type) : bulletOf(settings, hasBullets);
    return marker ? `<p data-item=${level + 1}>${marker} ${html}</p>` : `<p>${html}</p>`;
  });
  return paragraphs.join("");
}

function numberText(number: number, scheme = "Period"): string {
  const text = listNumber(number, scheme);
  if (scheme.endsWith("ParenBoth")) return `(${text})`;
  return text + (scheme.endsWith("ParenR") ? ")" : scheme.endsWith("Period") ? "." : "");
}

function bulletOf(settings: Element | undefined, hasBullets: boolean): string {
  const bullet = inFont(
    childAt(settings, "a:buChar")?.attribs.char ?? "",
    childAt(settings, "a:buFont")?.attribs.typeface,
  );
  if (isTickMark(bullet)) return `- ${bullet}`;
  return bullet || (hasBullets && !childAt(settings, "a:buNone")) ? "-" : "";
}

function runHtml(run: Element): string {
  if (run.name === "a:br") return "<br>";
  if (run.name === "a14:m") return escapeMarkup(equationText(run));
  const look = childAt(run, "a:rPr");
  const text = textIn(childAt(run, "a:t"));
  const font = childAt(look, /[\uf020-\uf0ff]/.test(text) ? "a:sym" : "a:latin")?.attribs.typeface;
  const html = escapeMarkup(inFont(text, font));
  const rise = Number.parseFloat(look?.attribs.baseline ?? "0");
  const placed = rise > 0 ? `<sup>${html}</sup>` : rise < 0 ? `<sub>${html}</sub>` : html;
  return /^(sng|dbl)/.test(look?.attribs.strike ?? "") ? `<s>${placed}</s>` : placed;
}
