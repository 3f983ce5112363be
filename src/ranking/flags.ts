import type { Parameters } from "../domain/blanks.js";
import type { Flag } from "../domain/candidate.js";
import type { Control } from "../domain/catalog.js";
import { unique } from "../domain/collections.js";
import type { Passage } from "../domain/description.js";
import type { Statement } from "../domain/statement.js";
import { type Quantity, quantitiesIn } from "../text/quantities.js";
import { contentWords } from "../text/words.js";
import { unknownElements } from "./unknown-elements.js";

export interface Subject {
  text: string;
  control: Control;
  statements: Statement[];
}

export type Checker = (subject: Subject) => Flag[];

/** Blanks, the numbers of a list's items, figures of speech, and tallies such as "the three stores". None of them gives a value. */
const NO_VALUE =
  /\[\[[^[\]]*\]\]|\(\d\)|(?<=^|[:;] )\d{1,2}[.)](?= )|\b(?:two|2)[ -]factor|\b2FA\b|\b24[/x]7\b|\bthe (?:two|three|four|five|six|seven|eight|nine)\b/gim;

const numberKey = ({ dimension, value }: Quantity): string => `${dimension} ${value}`;

/** The stems and the numbers that some texts give. */
function factsOf(texts: (string | undefined)[]): Set<string> {
  const text = texts.join("\n").replace(NO_VALUE, " ");
  return new Set([...contentWords(text), ...quantitiesIn(text).map(numberKey)]);
}

const flagged = (kind: Flag["kind"], details: string[]): Flag[] => unique(details).map((detail) => ({ kind, detail }));

/** Offline checks for what a model made up. With no description, only citations are checked. */
export function createChecker({ passages, parameters }: { passages: Passage[]; parameters: Parameters }): Checker {
  const described = factsOf([
    ...passages.flatMap(({ heading, text }) => [heading, text]),
    ...Object.entries(parameters).flat(),
  ]);
  // A parameter may keep its unit in its name, as in "idle minutes: 15".
  const bare = new Set(Object.values(parameters).map((value) => value.trim()));
  const controls = new Map<string, Set<string>>();

  function inventions({ text, control }: Subject): Flag[] {
    const given = controls.get(control.id) ?? factsOf([control.id, control.title, control.reference, control.text]);
    controls.set(control.id, given);
    const isKnown = (fact: string): boolean => described.has(fact) || given.has(fact);
    const wording = text.replace(NO_VALUE, "…");
    const numbers = quantitiesIn(wording)
      .filter((quantity) => !isKnown(numberKey(quantity)))
      // "TLS 1.2" may be described as "TLS version 1.2".
      .filter(({ dimension, value }) => dimension === "time" || !isKnown(`count ${value}`))
      .map(({ start, end }) => wording.slice(start, end))
      .filter((written) => !bare.has(String(Number.parseFloat(written))));
    return [...flagged("unknown-element", unknownElements(wording, isKnown)), ...flagged("unknown-number", numbers)];
  }

  return (subject) => [
    ...flagged("unknown-citation", subject.statements.flatMap(({ unknownCitations = [] }) => unknownCitations).sort()),
    ...(passages.length > 0 ? inventions(subject) : []),
  ];
}
