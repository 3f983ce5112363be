import type { Element } from "domhandler";
import { ReqfuseError } from "../../domain/errors.js";
import { type Block, rowText } from "../blocks.js";
import { childElements } from "../markup.js";
import { lineOf, withImages } from "./inline.js";

/** Counts the characters that merged cells add to a document, and refuses it once they are out of all proportion. */
export type SpanBudget = (characters: number) => void;

export function spanBudget(place: string, sourceLength: number): SpanBudget {
  let left = 1_000_000 + 10 * sourceLength;
  return (characters) => {
    left -= characters;
    if (left >= 0) return;
    const message = `${place} has merged cells that would expand it past the limit of ten times its size. Unmerge them.`;
    throw new ReqfuseError(message, { code: "limit", file: place });
  };
}

/** A cell that spans rows is repeated in each, so that every row reads alone and stays under its headers. */
export function rowBlocks(rows: Element[], spend: SpanBudget): Block[] {
  // "colspan=100" is a common way to say "all of them".
  const widest = rows.reduce((most, row) => Math.max(most, childElements(row, "td", "th").length), 20);
  const spans: { text: string; rows: number }[] = [];

  function cellsOf(row: Element): string[] {
    const cells: string[] = [];
    const takeSpans = (): void => {
      for (let span = spans[cells.length]; span && span.rows > 0; span = spans[cells.length]) {
        span.rows--;
        spend(span.text.length + 3);
        cells.push(span.text);
      }
    };
    for (const { children, attribs } of childElements(row, "td", "th")) {
      takeSpans();
      const text = lineOf(children);
      const below = attribs.rowspan === "0" ? rows.length : (Number(attribs.rowspan) || 1) - 1;
      const columns = Math.min(Math.max(Number(attribs.colspan) || 1, 1), widest);
      spend(3 * (columns - 1));
      for (let column = 0; column < columns; column++) {
        spans[cells.length] = { text: column ? "" : text, rows: below };
        cells.push(column ? "" : text);
      }
    }
    takeSpans();
    return cells;
  }

  let header: string[] | undefined;
  return rows.flatMap((row) => {
    const cells = cellsOf(row);
    if (!cells.some(Boolean)) return withImages({ kind: "paragraph", text: "" }, [row]);
    const block: Block = { kind: "row", text: rowText(cells), cells, header };
    header ??= cells;
    return withImages(block, [row]);
  });
}
