import type { Parameters } from "../domain/blanks.js";
import type { Flag } from "../domain/candidate.js";
import type { Control } from "../domain/catalog.js";
import { unique } from "../domain/collections.js";
import type { Passage } from "../domain/description.js";
import type { Statement } from "../domain/statement.js";
import { contentWords } from "../text/words.js";
import { unknownElements } from "./unknown-elements.js";

interface Subject {
  text: string;
  control: Control;
  statements: Statement[];
}

export type Checker = (subject: Subject) => Flag[];

/** Blanks, the numbers of a list's items, and figures of speech. None of them gives a value. */
const NO_VALUE = /\[\[[^[\]]*\]\]|\(\d\)|(?<=^|[:;] )\d{1,2}[.)](?= )|\b2[ -]?(?:factor|FA)\b|\b24[/x]7\b/gim;

/** Digits that stand alone, with the word that they count. Those in a name, such as "B2B", give no value. */
const NUMBER = /(?<![\p{Ll}\p{Lu}\d.,])(\d+(?:[.,]\d+)*)(?![\p{Ll}\p{Lu}]*\d)(?:[ -]?[\p{Ll}\p{Lu}]+)?/gu;

/** The stems and the numbers that some texts give. */
function factsOf(texts: (string | undefined)[]): Set<string> {
  const text = texts.join("\n").replace(NO_VALUE, " ");
  return new Set([
    ...contentWords(text),
    ...Array.from(text.matchAll(/\d+(?:[.,]\d+)*/g), ([digits]) => `number ${digits}`),
  ]);
}

const flagged = (kind: Flag["kind"], details: string[]): Flag[] => unique(details).map((detail) => ({ kind, detail }));

/** Offline checks for what a model made up. With no description, only citations are checked. */
export function createChecker({ passages, parameters }: { passages: Passage[]; parameters: Parameters }): Checker {
  const described = factsOf([
    ...passages.flatMap(({ heading, text }) => [heading, text]),
    ...Object.entries(parameters).flat(),
  ]);
  const controls = new Map<string, Set<string>>();

  function inventions({ text, control }: Subject): Flag[] {
    const given = controls.get(control.id) ?? factsOf([control.id, control.title, control.reference, control.text]);
    controls.set(control.id, given);
    const isKnown = (fact: string): boolean => described.has(fact) || given.has(fact);
    const wording = text.replace(NO_VALUE, "…");
    const numbers = [...wording.matchAll(NUMBER)]
      .filter(([, digits]) => !isKnown(`number ${digits}`))
      .map(([written]) => written);
    return [...flagged("unknown-element", unknownElements(wording, isKnown)), ...flagged("unknown-number", numbers)];
  }

  return (subject) => [
    ...flagged("unknown-citation", subject.statements.flatMap(({ unknownCitations = [] }) => unknownCitations).sort()),
    ...(passages.length > 0 ? inventions(subject) : []),
  ];
}
