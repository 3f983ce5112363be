import type { Parameters } from "../domain/blanks.js";
import type { Flag } from "../domain/candidate.js";
import type { Control } from "../domain/catalog.js";
import { unique } from "../domain/collections.js";
import type { Passage } from "../domain/description.js";
import type { Statement } from "../domain/statement.js";

export interface Subject {
  text: string;
  control: Control;
  statements: Statement[];
}

export type Checker = (subject: Subject) => Flag[];

const numbersIn = (text: string): string[] => text.match(/\b\d+\b/g) ?? [];

export function createChecker({ passages, parameters }: { passages: Passage[]; parameters: Parameters }): Checker {
  const known = new Set(numbersIn([...passages.map(({ text }) => text), ...Object.values(parameters)].join(" ")));
  return ({ text, control, statements }) => [
    ...unique(statements.flatMap((statement) => statement.unknownCitations ?? [])).map(
      (detail): Flag => ({ kind: "unknown-citation", detail }),
    ),
    ...unique(passages.length > 0 ? numbersIn(text) : [])
      .filter((number) => !known.has(number) && !numbersIn(control.text).includes(number))
      .map((detail): Flag => ({ kind: "unknown-number", detail })),
  ];
}
