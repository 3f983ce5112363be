import { blanksIn, fillBlanks, type Parameters, parameterNamed } from "../domain/blanks.js";
import { NO_CONTROL, type Suggestion } from "../domain/candidate.js";
import { unique } from "../domain/collections.js";
import { WORDING_FIELDS, type Wording } from "../domain/decision.js";
import type { Candidate, Scope } from "./candidate.js";
import type { State } from "./state.js";

/** All that a wording is worked out from. */
export type WordingSources = Pick<State, "statements" | "parameters" | "review">;

/** The values that were given during review, by the parameter's name. */
export const givenValues = (): Map<string, string> => new Map();

/** `reqfuse.yaml` has the last word, since it is what the models were told. */
export const parametersOf = ({ review, parameters }: WordingSources): Parameters => ({
  ...Object.fromEntries(review.stateOf(givenValues)),
  ...parameters,
});

const leadOf = ({ statements }: WordingSources, { lead }: Candidate) => statements.get(lead ?? "");

/** Each part is what a person settled, else the proposal's own, else the lead's. */
export function templateOf(state: WordingSources, candidate: Candidate): Wording {
  const lead = leadOf(state, candidate);
  const {
    title = candidate.title ?? lead?.title ?? null,
    rationale = candidate.reasoning ?? lead?.reasoning ?? null,
    verification = candidate.verification ?? lead?.verification ?? null,
  } = candidate.settled ?? {};
  return { text: candidate.text, title, rationale, verification };
}

/** Found as in `templateOf`. */
export function scopeOf(state: WordingSources, candidate: Candidate): Scope {
  const lead = leadOf(state, candidate);
  const own = candidate.control === NO_CONTROL ? [] : [candidate.control];
  const others = candidate.otherControls ?? lead?.otherControls;
  const {
    controls = others ? unique([...own, ...others]) : own,
    elements = candidate.elements ?? lead?.elements ?? [],
    threats = candidate.threats ?? lead?.threats ?? [],
    severity = candidate.severity ?? lead?.severity ?? null,
  } = candidate.settled ?? {};
  return { controls, elements, threats, severity };
}

export const suggestionsOf = (state: WordingSources, candidate: Candidate): Suggestion[] =>
  candidate.suggestions ?? leadOf(state, candidate)?.suggestions ?? [];

export const mapWording = (wording: Wording, change: (text: string) => string): Wording => ({
  text: change(wording.text),
  title: wording.title && change(wording.title),
  rationale: wording.rationale && change(wording.rationale),
  verification: wording.verification && change(wording.verification),
});

export const fillWording = (template: Wording, parameters: Parameters): Wording =>
  mapWording(template, (text) => fillBlanks(text, parameters));

/** The wording as people read it, with the known values in its blanks. */
export const wordingOf = (state: WordingSources, candidate: Candidate): Wording =>
  mapWording(templateOf(state, candidate), (text) =>
    text.includes("[[") ? fillBlanks(text, parametersOf(state)) : text,
  );

/** The names in double brackets, in any part of it. */
export const blanksOf = (wording: Wording): string[] =>
  unique(WORDING_FIELDS.flatMap((field) => (wording[field]?.includes("[[") ? blanksIn(wording[field]) : [])));

/** The values that fill a template's blanks. */
export const valuesIn = (template: Wording, parameters: Parameters): Parameters =>
  Object.fromEntries(
    blanksOf(template).flatMap((name) => {
      const value = parameterNamed(parameters, name);
      return value === undefined ? [] : [[name, value]];
    }),
  );
