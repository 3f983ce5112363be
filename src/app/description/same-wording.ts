import { unique } from "../../domain/collections.js";
import type { Passage } from "../../domain/description.js";

export type Wording = Pick<Passage, "heading" | "text">;

/** What a reader adds for a page's header, an image or a note's mark. */
const ADDED = /^On each page: .*|\[image: [^\]\n]*\]|\[\^?\d+\]/gm;
/** Format 1 numbered every list 1, 2, 3. Today's readers write what the page shows, such as "b)", "3.1" or "SEC-101". */
const PLAIN_NUMBER = /^\s*\d+\. /;
const SHOWN_NUMBER = /^\s*(?:\(?\p{L}{1,4}[.)]|\(?\d+[.)]?|Appendix \w|[\w.-]+[.-]\d+\.?)(?: |$)/u;
/** In characters. What is found further on than a list's number would put it may be a coincidence. */
const NEAR = 20;

const squeezed = (text: string): string => text.replace(/[^\p{L}\p{N}<>≤≥=]/gu, "");

/** Whether two readings of a file have the same words in the same order, whatever numbers, marks and spaces each added. */
export const haveSameWording = (earlier: Wording[], today: Wording[]): boolean =>
  isWithin(earlier, today, PLAIN_NUMBER) && isWithin(today, earlier, SHOWN_NUMBER);

function isWithin(part: Wording[], whole: Wording[], listNumber: RegExp): boolean {
  const body = squeezed(linesOf(whole).join(""));
  const headings = unique(whole.map(({ heading }) => squeezed(heading))).join(" ");
  const repeatsHeading = (piece: string): boolean =>
    headings.includes(squeezed(piece.replace(SHOWN_NUMBER, "").replace(/ (\d+|[ivx]+)$/, "")) || "?");
  let from = 0;
  return linesOf(part)
    .flatMap((line) => line.split("|"))
    .every((piece) => {
      const words = squeezed(piece.replace(listNumber, ""));
      const at = body.indexOf(words, from);
      // A line of a table of contents is one of these.
      if ((at < 0 || at > from + NEAR) && repeatsHeading(piece)) return true;
      from = at + words.length;
      return at >= 0;
    });
}

/** With each heading where it begins, and without the header that a long table repeats in each passage. */
function linesOf(passages: Wording[]): string[] {
  const rows = new Set<string>();
  return passages.flatMap(({ heading, text }, index) => {
    const above = passages[index - 1]?.heading;
    const outer = above?.split(" › ") ?? [];
    const lines = text.replace(ADDED, "").split("\n");
    if (heading !== above) rows.clear();
    const own = lines.slice(rows.has(lines[0] ?? "") ? 1 : 0);
    for (const line of own) if (line.startsWith("|")) rows.add(line);
    return [...heading.split(" › ").filter((title, depth) => title !== outer[depth]), ...own];
  });
}
