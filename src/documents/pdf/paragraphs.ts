import { wrapped } from "../broken-words.js";
import { commonest, type PdfLine } from "./lines.js";

export type PagedLine = PdfLine & { page: number };

const LIST_MARKER = /^([•●○◦▪■–*☐☑☒✓✗-]|\d{1,2}[.)]|\(?[a-z]\)) /;

export const isProse = ({ cells, image }: PdfLine): boolean => !cells && !image;

export const opensItem = ({ text, stretches }: PdfLine): boolean => LIST_MARKER.test(text) || stretches.length > 1;

export function paragraphsOf(lines: PagedLine[], bodySize: number): PagedLine[] {
  const spaced = lines.map((line, index) => ({ ...line, gap: Math.round((lines[index - 1]?.y ?? line.y) - line.y) }));
  // Where a sentence goes on, the gap is the one between the lines of a paragraph.
  const wraps = spaced.filter(
    ({ gap, text }, index) =>
      gap > 0 &&
      /^\p{Ll}/u.test(text) &&
      lines[index - 1]?.text &&
      !endsEarly(lines[index - 1] as PdfLine, lines[index] as PdfLine),
  );
  const leading = Math.min(commonest(wraps, ({ gap }) => gap) ?? usualLeading(spaced, bodySize), 2.4 * bodySize);
  const longest = lines.reduce((most, line) => Math.max(most, lengthOf(line)), 0);
  const paragraphs: PagedLine[] = [];
  for (const [index, line] of spaced.entries()) {
    const open = paragraphs.at(-1);
    const follows = line.gap > 0 && line.gap <= 1.25 * leading * Math.max(1, line.size / bodySize);
    const goesOn = open && isProse(open) && isProse(line) && open.size === line.size && !opensItem(line);
    // A word that is broken at the foot of a column or a page takes its paragraph along.
    if (
      goesOn &&
      ((open.page === line.page && follows) || /\p{Ll}-\n\p{Ll}/u.test(wrapped(open.text.slice(-2), line.text)))
    ) {
      const above = lines[index - 1] as PdfLine;
      const isBroken = follows && (endsEarly(above, line) || lengthOf(above) < longest / 4);
      open.text = isBroken ? `${open.text}\n${line.text}` : wrapped(open.text, line.text);
      open.fonts.push(...line.fonts);
    } else paragraphs.push(line);
  }
  return paragraphs;
}

const lengthOf = ({ stretches }: PdfLine): number => (stretches.at(-1)?.x1 ?? 0) - (stretches[0]?.x0 ?? 0);

/** For a text in which no line is seen to wrap, because its paragraphs are short or its script has no lower case. */
function usualLeading(lines: (PdfLine & { gap: number })[], bodySize: number): number {
  const unfinished = lines.filter(
    ({ gap }, index) => gap > 0 && /^.{30,}[^.:!?。]$/u.test(lines[index - 1]?.text ?? ""),
  );
  return commonest(unfinished, ({ gap }) => gap) ?? 1.2 * bodySize;
}

/** Whether a line was ended on purpose, since the first word of the next would have had ample room on it. */
function endsEarly(line: PdfLine, next: PdfLine): boolean {
  const [own, below] = [line.stretches.at(-1), next.stretches[0]];
  if (!own || !below) return false;
  const firstWord = ((below.x1 - below.x0) * (below.text.split(" ", 1)[0] ?? "").length) / below.text.length;
  return own.x1 + firstWord + 3 * line.size < below.x1;
}
