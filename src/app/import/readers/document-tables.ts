import { chunksOf } from "../../../domain/collections.js";
import type { Block } from "../../../files/blocks.js";
import { isSentence, obliges } from "../../../text/obligation.js";
import { type Field, fieldNamed, isKnownLabel, type Labelled } from "./fields.js";
import type { Found } from "./imported.js";
import { leadingReference } from "./references.js";

/** The rows of the table that begins at `start`. */
export function tableAt(blocks: Block[], start: number): string[][] {
  let end = start + 1;
  while (blocks[end]?.kind === "row" && blocks[end]?.header) end++;
  return blocks.slice(start, end).map(({ cells = [] }) => cells);
}

/** A merged cell may be given once for each column that it spans. */
const distinct = (cells: string[]): string[] => cells.filter((cell, column) => cell && cell !== cells[column - 1]);

const labelOf = (cell = ""): string => cell.replace(/\s*:$/, "");

/** A table with its labels down the side, which is about one thing. Undefined for a table of any other kind. */
export function cardLines(rows: string[][]): Labelled[] | undefined {
  const pairs = rows.map(distinct).filter((cells) => cells.length > 0);
  const [first = []] = pairs;
  const isHeader = first.length > 1 && first.every((cell) => fieldNamed(labelOf(cell)));
  const isList = pairs.slice(1).some(([cell = ""]) => leadingReference(cell));
  const labelled = pairs.filter(([label]) => isKnownLabel(labelOf(label)) || leadingReference(label ?? ""));
  const hasLabels =
    labelled.length > 1 || labelled.some(([label, value = ""]) => isKnownLabel(labelOf(label)) && isSentence(value));
  const hasOwnId =
    first.length === 2 && leadingReference(first[1] ?? "") === first[1] && pairs.every((cells) => cells.length <= 2);
  if (isHeader || isList || !(hasLabels || hasOwnId)) return undefined;
  const textRow = pairs.some(([label]) => fieldNamed(labelOf(label)) === "text")
    ? -1
    : pairs.findIndex(([label, value = ""]) => obliges(value) && !isKnownLabel(labelOf(label)));
  return pairs.flatMap((cells, row): Labelled[] => {
    const [label = "", value = ""] = cells;
    const reference = row === 0 && leadingReference(label);
    if (reference) {
      const rest = `${label.slice(label.indexOf(reference) + reference.length)} ${value}`
        .replace(/^[\s:.\]–—-]+/, "")
        .trim();
      return [
        { label: "id", value: reference },
        { label: obliges(rest) ? "text" : "title", value: rest },
      ];
    }
    if (row === 0 && hasOwnId) return [{ label: "id", value }];
    if (row === textRow) return [{ label: "text", value }];
    if (cells.length === 1)
      return [
        isKnownLabel(labelOf(label))
          ? { label: labelOf(label), value }
          : { label: obliges(label) ? undefined : "", value: label },
      ];
    return chunksOf(cells, 2).map(([name, cell = ""]) => ({ label: labelOf(name), value: cell }));
  });
}

/** The requirement in each row, or undefined where it holds none. Under a header that names no text, it is the cell that obliges. */
export function rowRequirements(rows: string[][]): (Found | undefined)[] {
  const [header = []] = rows;
  const hasHeader = !header.some(obliges) && !leadingReference(header[0] ?? "");
  const fields = header.map((name) => (hasHeader ? fieldNamed(name) : undefined));
  const isOfRequirements = header.some((name, column) => fields[column] === "text" && /requirement/i.test(name));
  const isCertain = isOfRequirements || fields.includes("control") || rows.some((cells) => cells.some(obliges));
  const hasSentences =
    2 * rows.filter((cells) => isSentence(cells[fields.indexOf("text")] ?? "")).length >= rows.length - 1;
  return rows.slice(hasHeader ? 1 : 0).map((cells) => {
    const under = (field: Field): string[] => cells.filter((cell, column) => cell && fields[column] === field);
    const unlabelled = cells.filter((_, column) => !fields[column]);
    const isId = (cell: string): boolean => leadingReference(cell) === cell;
    const texts = under("text").filter((cell) => !isId(cell));
    const text = texts.find(obliges) ?? texts[0] ?? unlabelled.find(obliges);
    const reference = under("reference")[0] ?? [...under("text"), ...(fields[0] ? [] : cells.slice(0, 1))].find(isId);
    const [title, control, rationale, verification, owner, priority] = (
      ["title", "control", "rationale", "verification", "owner", "priority"] as const
    ).map((field) => under(field)[0]);
    // A heading row has one cell, and a version history numbers its rows too.
    const hasId = /\p{L}.*\d/u.test(reference ?? "") || (under("reference").length > 0 && hasSentences);
    const isIdentified = (control || isOfRequirements || hasId) && (cells.length === 1 || distinct(cells).length > 1);
    if (!text || !(obliges(text) || isIdentified)) return undefined;
    return {
      reference,
      text,
      title,
      control,
      rationale,
      verification,
      owner,
      priority,
      form: isCertain ? "set apart" : "listed",
    };
  });
}
