import { blanksIn, fillBlanks, type Parameters, parameterNamed, spellingOf, writtenNamesIn } from "../domain/blanks.js";
import { NO_CONTROL, type Suggestion } from "../domain/candidate.js";
import { unique } from "../domain/collections.js";
import { WORDING_FIELDS, type Wording } from "../domain/decision.js";
import { cachedByCandidate } from "./cached.js";
import type { Candidate, Scope } from "./candidate.js";
import type { State } from "./state.js";
import { presentIds } from "./system-model.js";

/** All that a wording is worked out from. */
export type WordingSources = Pick<State, "statements" | "parameters" | "system" | "review">;

interface GivenValues {
  values: Map<string, string>;
  /** The last result of `parametersOf`, and the settings that it was for. */
  inForce?: { configured: Parameters; all: Parameters };
}

/** The values that were given during review. */
const givenValues = (): GivenValues => ({ values: new Map() });

export const withValues = (parameters: Parameters, values: [name: string, value: string | null][]): Parameters =>
  Object.fromEntries(
    [...new Map([...Object.entries(parameters), ...values])].filter(
      (entry): entry is [string, string] => entry[1] !== null,
    ),
  );

/** Null takes a value away. */
export function giveValues(review: State["review"], values: [name: string, value: string | null][]): void {
  const given = review.stateOf(givenValues);
  for (const [name, value] of values) {
    if (value === null) given.values.delete(name);
    else given.values.set(name, value);
  }
  given.inForce = undefined;
}

/** `reqfuse.yaml` has the last word, since it is what the models were told. */
export function parametersOf({ review, parameters: configured }: WordingSources): Parameters {
  const given = review.stateOf(givenValues);
  if (given.inForce?.configured !== configured)
    given.inForce = { configured, all: { ...Object.fromEntries(given.values), ...configured } };
  return given.inForce.all;
}

const leadOf = ({ statements }: WordingSources, { lead }: Candidate) => statements.get(lead ?? "");

/** Each part is what a person edited or accepted, else the proposal's own, else the lead's. */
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
export const scopeOf = cachedByCandidate((state: WordingSources, candidate: Candidate): Scope => {
  const lead = leadOf(state, candidate);
  const own = candidate.control === NO_CONTROL ? [] : [candidate.control];
  const others = candidate.otherControls ?? lead?.otherControls;
  const {
    controls = others ? unique([...own, ...others]) : own,
    elements = candidate.elements ?? lead?.elements ?? [],
    threats = candidate.threats ?? lead?.threats ?? [],
    severity = candidate.severity ?? lead?.severity ?? null,
  } = candidate.settled ?? {};
  return {
    controls,
    elements: presentIds(state, elements),
    threats: presentIds(state, threats),
    severity,
  };
});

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
export const wordingOf = cachedByCandidate(
  (state: WordingSources, candidate: Candidate): Wording =>
    mapWording(templateOf(state, candidate), (text) =>
      text.includes("[[") ? fillBlanks(text, parametersOf(state)) : text,
    ),
);

/** The names in double brackets, in any part of it. */
export const blanksOf = (wording: Wording): string[] =>
  unique(WORDING_FIELDS.flatMap((field) => (wording[field]?.includes("[[") ? blanksIn(wording[field]) : [])));

/** A parameter's name as a wording writes it. */
export const spellingIn = (wording: Wording, name: string): string =>
  spellingOf(
    name,
    WORDING_FIELDS.flatMap((field) => writtenNamesIn(wording[field] ?? "")),
  );

/** The values that fill a template's blanks. */
export const valuesIn = (template: Wording, parameters: Parameters): Parameters =>
  Object.fromEntries(
    blanksOf(template).flatMap((name) => {
      const value = parameterNamed(parameters, name);
      return value === undefined ? [] : [[name, value]];
    }),
  );
