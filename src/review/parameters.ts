import { blankName, parameterNamed, spellingOf } from "../domain/blanks.js";
import type { Status, Suggestion } from "../domain/candidate.js";
import { groupBy, unique } from "../domain/collections.js";
import { parameterFor, placeholdersOf, unsetPlaceholders } from "../domain/placeholders.js";
import { type Candidate, requirementOf } from "./candidate.js";
import { accountForControls } from "./coverage.js";
import type { Decision } from "./decision.js";
import type { State } from "./state.js";
import {
  blanksOf,
  parametersOf,
  spellingIn,
  suggestionsOf,
  templateOf,
  type WordingSources,
  wordingOf,
} from "./wording.js";

export interface ParameterValue {
  /** In lower case, with spaces between its words. */
  name: string;
  /** The name as a wording, `reqfuse.yaml` or a control writes it. */
  label: string;
  /** Null while it is a blank. */
  value: string | null;
  /** Where the value was given: in `reqfuse.yaml`, or by a decision. */
  source: "config" | "review" | null;
  /** What models propose for it. */
  suggestions: Suggestion[];
}

export interface Parameter extends ParameterValue {
  /** The candidates whose wording links to it. */
  uses: { candidate: string; requirement: string | null; status: Status; text: string }[];
}

/** The last result of `linkedCandidates`, the state that it was for, and the length of the log then. */
const lastLinks = (): { state?: object; decisions?: number; linked?: Map<string, Candidate[]> } => ({});

const onlyGivesValue = (decision: Decision): boolean => decision.kind === "parameter" && decision.rename === undefined;

/** The candidates that link to each parameter, by its name. Giving many values at once reads the wordings only once. */
export function linkedCandidates(state: WordingSources): ReadonlyMap<string, Candidate[]> {
  const { log } = state.review;
  const last = state.review.stateOf(lastLinks);
  const holds = last.state === state && log.slice(last.decisions).every(onlyGivesValue);
  const linked = (holds && last.linked) || findLinks(state);
  Object.assign(last, { state, decisions: log.length, linked });
  return linked;
}

function findLinks(state: WordingSources): Map<string, Candidate[]> {
  const links = [...state.review.candidates.values()].flatMap((candidate) =>
    blanksOf(templateOf(state, candidate)).map((name) => ({ name, candidate })),
  );
  const byName = groupBy(links, ({ name }) => name);
  return new Map(Array.from(byName, ([name, uses]) => [name, uses.map(({ candidate }) => candidate)]));
}

export const isConfigured = ({ parameters }: WordingSources, name: string): boolean =>
  parameterNamed(parameters, name) !== undefined;

export function parameterLabel(state: State, name: string, [first]: Candidate[]): string {
  if (first) return spellingIn(templateOf(state, first), name);
  return placeholderNames(state).get(name) ?? spellingOf(name, Object.keys(state.parameters));
}

/** With the suggestions that these candidates carry, each value once. */
export function parameterValue(state: State, name: string, candidates: Candidate[]): ParameterValue {
  const value = parameterNamed(parametersOf(state), name) ?? null;
  const suggested = candidates.flatMap((candidate) => suggestionsOf(state, candidate));
  const own = suggested.filter((suggestion) => blankName(suggestion.name) === name);
  return {
    name,
    label: parameterLabel(state, name, candidates),
    value,
    source: value === null ? null : isConfigured(state, name) ? "config" : "review",
    suggestions: [...new Map(own.map((suggestion) => [suggestion.value, suggestion])).values()],
  };
}

/** The names that can fill the controls' placeholders, by the form that is compared. A state's controls never change. */
const PLACEHOLDER_NAMES = new WeakMap<State["controls"], Map<string, string>>();

function placeholderNames({ controls }: State): Map<string, string> {
  const names =
    PLACEHOLDER_NAMES.get(controls) ??
    new Map(
      [...controls.values()]
        .flatMap((control) => placeholdersOf(control).flatMap((each) => [each, parameterFor(control, each)]))
        .map((written) => [blankName(written), written]),
    );
  PLACEHOLDER_NAMES.set(controls, names);
  return names;
}

export const isPlaceholder = (state: State, name: string): boolean => placeholderNames(state).has(name);

/** The values that the Statement of Applicability lacks for the controls that have requirements. */
const owedToControls = (state: State): string[] =>
  accountForControls(state)
    .filter(({ requirements }) => requirements.length > 0)
    .flatMap((control) => unsetPlaceholders(control, parametersOf(state)).map((name) => parameterFor(control, name)));

/** Every parameter that has a value or a link, or that a control lacks, by name. */
export function listParameters(state: State): Parameter[] {
  const linked = linkedCandidates(state);
  const names = unique([
    ...linked.keys(),
    ...[...Object.keys(parametersOf(state)), ...owedToControls(state)].map(blankName),
  ]);
  return names.sort().map((name) => {
    const candidates = linked.get(name) ?? [];
    const uses = candidates.map((candidate) => ({
      candidate: candidate.id,
      requirement: requirementOf(candidate) ?? null,
      status: candidate.status,
      text: wordingOf(state, candidate).text,
    }));
    return { ...parameterValue(state, name, candidates), uses };
  });
}
