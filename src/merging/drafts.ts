import { groupBy, unique } from "../domain/collections.js";
import type { Statement } from "../domain/statement.js";
import { oneLine } from "../text/plain-text.js";
import { type Vector, weighTexts } from "../text/vectors.js";
import { type Claim, lazyClaim } from "./conflict.js";
import type { MergeTask, Settled } from "./task.js";

/** One distinct text of a merge task, with all that is worded so. */
export interface Draft {
  text: string;
  vector: Vector;
  claim: () => Claim;
  runs: string[];
  /** Those to place. Empty for a text that only settled candidates have. */
  statements: Statement[];
  /** The settled candidates that have it as their wording. */
  words: Settled[];
  /** The settled candidates that have it among their members. */
  memberOf: Settled[];
}

interface Source {
  text: string;
  title?: string;
  run?: string;
  id?: string;
  statement?: Statement;
  words?: Settled;
  memberOf?: Settled;
}

/** Letter case, spacing and a final stop make no difference. */
const textKey = (text: string): string => oneLine(text.normalize("NFKC").toLowerCase()).replace(/[.。]$/, "");

/** By code unit, which is the same in every locale. */
const compareText = (a = "", b = ""): number => Number(a > b) - Number(a < b);

/** Sorted by text, so that the input's order cannot sway what follows. Ids only order statements that read alike. */
export function draftsOf({ statements, settled }: Pick<MergeTask, "statements" | "settled">): Draft[] {
  const sources: Source[] = [
    ...statements.map((statement) => ({ ...statement, statement })),
    ...settled.map((words) => ({ id: words.id, text: words.text, words })),
    ...settled.flatMap((memberOf) => memberOf.statements.map((statement) => ({ ...statement, memberOf }))),
  ];
  sources.sort((a, b) => compareText(a.text, b.text) || compareText(b.title, a.title) || compareText(a.id, b.id));
  const alike = [...groupBy(sources, ({ text }) => textKey(text)).values()];
  const { vectors } = weighTexts(alike.map(([first = { text: "" }]) => first));
  return alike.map((same, at) => ({
    text: same[0]?.text ?? "",
    vector: vectors[at] ?? new Map(),
    claim: lazyClaim(same[0]?.text ?? ""),
    runs: unique(same.flatMap(({ run }) => run ?? [])),
    statements: same.flatMap(({ statement }) => statement ?? []),
    words: same.flatMap(({ words }) => words ?? []),
    memberOf: same.flatMap(({ memberOf }) => memberOf ?? []),
  }));
}
