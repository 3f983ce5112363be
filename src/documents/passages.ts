import { crc32 } from "node:zlib";
import { type Block, rowText } from "../files/blocks.js";

/** In bytes of UTF-8, which measure every script alike: about 40 and 250 words of English. */
const SHORTEST = 256;
const LONGEST = 1600;

/** What is never cut: a paragraph, an item or a row, or one sentence of a long one. */
interface Piece {
  text: string;
  /** What joins it to the piece before. */
  joint: string;
  /** The header of its table, to repeat when a passage begins with it. */
  header?: string[];
  /** How good a place for a cut lies before it. */
  strength: number;
  start: number;
  end: number;
}

/**
 * Cuts a section into passages. A cut falls wherever no stronger place lies within SHORTEST on either side. Since
 * that depends on nearby text alone, an edit moves no distant cut, as it would if passages were filled in turn.
 */
export function passageTexts(blocks: Block[]): string[] {
  const pieces = piecesOf(blocks);
  const passages: Piece[][] = [];
  for (const [index, piece] of pieces.entries()) {
    const open = passages.at(-1);
    if (!open || piece.end - (open[0]?.start ?? 0) > LONGEST || isCut(pieces, index)) passages.push([piece]);
    else open.push(piece);
  }
  return passages.map(textOf);
}

function isCut(pieces: Piece[], index: number): boolean {
  const { start = 0, strength = 0 } = pieces[index] ?? {};
  const last = (pieces.at(-1)?.end ?? 0) - SHORTEST;
  const allowed = (at: number): boolean => at >= SHORTEST && at <= last;
  if (!allowed(start) || strength < 1) return false;
  return [-1, 1].every((step) => {
    for (let at = index + step; ; at += step) {
      const rival = pieces[at];
      if (!rival || Math.abs(rival.start - start) >= SHORTEST) return true;
      if (allowed(rival.start) && rival.strength >= strength) return false;
    }
  });
}

function textOf(pieces: Piece[]): string {
  const header = pieces[0]?.header ? rowText(pieces[0].header) : "";
  const body = pieces.map(({ joint, text }, index) => (index ? joint : "") + text).join("");
  // A long first row is data, not a header.
  return (header && header.length < SHORTEST ? `${header}\n${body}` : body).trim();
}

function piecesOf(blocks: Block[]): Piece[] {
  const pieces: Piece[] = [];
  for (const [index, block] of blocks.entries()) {
    const before = blocks[index - 1];
    const continues = block.kind === before?.kind && (block.kind === "item" || block.header !== undefined);
    const indent = block.kind === "item" ? "  ".repeat((block.level ?? 1) - 1) : "";
    for (const [part, text] of partsOf(indent + block.text).entries()) {
      const start = pieces.at(-1)?.end ?? 0;
      const rank = part ? 1 : rankOfCut(block, before, continues);
      pieces.push({
        text,
        joint: part ? "" : continues ? "\n" : "\n\n",
        header: block.header,
        // The checksum orders equal ranks by content, and not by position.
        strength: rank + crc32(text.slice(0, 40)) / 2 ** 32,
        start,
        end: start + Buffer.byteLength(text),
      });
    }
  }
  return pieces;
}

/** A list or a table stays with the line that introduces it, and a sub-item near its item. */
function rankOfCut(block: Block, before: Block | undefined, continues: boolean): number {
  if (before?.text.endsWith(":") || (continues && before?.kind === "row" && !before.header)) return 0;
  if (!continues) return 3;
  return (block.level ?? 1) > 1 ? 1 : 2;
}

/** A long block is split after lines and sentences, and a sentence that is still too long, between words. */
function partsOf(text: string): string[] {
  if (Buffer.byteLength(text) <= LONGEST) return [text];
  return text.split(/(?<=\n|[.!?] |[。！？])/).flatMap((part) => part.match(/.{1,400}(?:\s|$)|.{1,400}/gsu) ?? []);
}
