import { groupBy, unique } from "../domain/collections.js";
import type { Statement } from "../domain/statement.js";
import { type WordBag, wordBag } from "../text/near-copy.js";
import { textKey } from "../text/same-text.js";
import { type Vector, weighTexts } from "../text/vectors.js";
import type { MergeTask } from "./task.js";

/** One distinct text of a merge task, with all that is worded so. */
export interface Draft {
  text: string;
  vector: Vector;
  words: WordBag;
  runs: string[];
  /** Those to place. Empty for a text that only settled candidates have. */
  statements: Statement[];
  /** The id of the settled candidate that has this very text, as its wording or else in a member. */
  holder: string | undefined;
  isWording: boolean;
}

interface Source {
  id: string;
  text: string;
  title?: string;
  run?: string;
  statement?: Statement;
  holder?: string;
  isWording?: boolean;
}

/** By code unit, which is the same in every locale. */
export const compareText = (a = "", b = ""): number => Number(a > b) - Number(a < b);

/** Sorted by text, so that the input's order cannot sway what follows. Ids only order statements that read alike. */
export function draftsOf({ statements, settled }: Pick<MergeTask, "statements" | "settled">): Draft[] {
  const sources: Source[] = [
    ...statements.map((statement) => ({ ...statement, statement })),
    ...settled.map(({ id, text }) => ({ id, text, holder: id, isWording: true })),
    ...settled.flatMap(({ id, statements: members }) => members.map((member) => ({ ...member, holder: id }))),
  ];
  sources.sort((a, b) => compareText(a.text, b.text) || compareText(b.title, a.title) || compareText(a.id, b.id));
  const alike = [...groupBy(sources, ({ text }) => textKey(text)).values()];
  const { vectors } = weighTexts(alike.map(([first = { text: "" }]) => first));
  return alike.map((same, at) => ({
    text: same[0]?.text ?? "",
    vector: vectors[at] ?? new Map(),
    words: wordBag(same[0]?.text ?? ""),
    runs: unique(same.flatMap(({ run }) => run ?? [])),
    statements: same.flatMap(({ statement }) => statement ?? []),
    holder: (same.find(({ isWording }) => isWording) ?? same.find(({ holder }) => holder))?.holder,
    isWording: same.some(({ isWording }) => isWording),
  }));
}
