import { unique } from "../domain/collections.js";
import type { Signature } from "../domain/decision.js";
import { ReqfuseError } from "../domain/errors.js";
import { cachedByCandidate } from "./cached.js";
import type { Candidate } from "./candidate.js";
import { isReworded } from "./staleness.js";
import { editionOf, type State } from "./state.js";
import { tracedByHand } from "./traces.js";
import { scopeOf } from "./wording.js";

/** What an exclusion was made on. */
export interface ExclusionFindings {
  reason: string;
  controlText: string;
  edition: number;
  /** Runs had drafted for the control, so more drafts do not end the exclusion. */
  overrules: boolean;
}

type Exclusion = { kind: "not-applicable" } & ExclusionFindings & Signature;

/** A person's decision on whether a control applies. */
export type Ruling = Exclusion | ({ kind: "applicable" } & Signature);

/** The last ruling on each control. */
export const rulings = (): Map<string, Ruling> => new Map();

export const hasDrafts = ({ answers }: State, id: string): boolean =>
  answers.get(id)?.some(({ outcome }) => outcome === "drafted") ?? false;

/** An exclusion lapses when the control's text changes, or when a redraft is the first to find that it applies. */
export function rulingOn(state: State, id: string): Ruling | undefined {
  const ruling = state.review.stateOf(rulings).get(id);
  if (ruling?.kind !== "not-applicable") return ruling;
  const reworded = isReworded(ruling.controlText, state.controls.get(id)?.text ?? null);
  const redrafted = !ruling.overrules && ruling.edition !== editionOf(state, id) && hasDrafts(state, id);
  return reworded || redrafted ? undefined : ruling;
}

/** A person's ruling that a control does not apply, while it stands. */
export function exclusionOf(state: State, id: string): Exclusion | undefined {
  const ruling = rulingOn(state, id);
  return ruling?.kind === "not-applicable" ? ruling : undefined;
}

export const lapsedExclusions = (state: State): string[] =>
  [...state.review.stateOf(rulings).keys()].filter((control) => !rulingOn(state, control));

/** The models' reason for setting a control aside, if the screening did, or every run that answered it. */
export function modelsExclusion(state: State, id: string): string | undefined {
  const answers = (state.answers.get(id) ?? []).filter(({ outcome }) => outcome !== "failed" && outcome !== "silent");
  const screening = state.screenings.get(id);
  if (answers.length === 0) return screening?.applies === false ? screening.reason : undefined;
  if (hasDrafts(state, id)) return undefined;
  const caveat = answers.every(({ excerpted }) => excerpted) ? " (Judged on excerpts of the description.)" : "";
  // Sorted, so that the reason does not depend on which run answered first.
  return answers
    .map(({ reason = "" }) => (reason + caveat).trim())
    .sort((a, b) => b.length - a.length || (a < b ? -1 : 1))[0];
}

export const notExcluded = (state: State, controls: string[]): string[] =>
  controls.filter((id) => !exclusionOf(state, id));

/** Those of the controls that are not excluded. To trace to none but excluded ones would overrule a person unasked. */
export function requireApplicable(state: State, controls: string[]): string[] {
  const applicable = notExcluded(state, controls);
  const [control = ""] = controls;
  const exclusion = applicable.length === 0 && exclusionOf(state, control);
  if (!exclusion) return applicable;
  throw new ReqfuseError(
    `${exclusion.by} ruled that ${control} does not apply. Mark it as applicable before you trace a requirement to it.`,
    { control, decisions: [exclusion.number] },
  );
}

const draftedUnder = (state: State, candidate: Candidate): string[] => [
  ...scopeOf(state, candidate).controls,
  ...candidate.duplicates.flatMap(({ controls }) => Object.keys(controls)),
];

/** Its own controls, then its duplicates', then those that people traced it to, excluded or not. */
export const claimedControls = (state: State, candidate: Candidate): string[] =>
  unique([...draftedUnder(state, candidate), ...tracedByHand(candidate)]);

/** Those of its trace that it meets only in part. */
export const partialTraceOf = (state: State, candidate: Candidate): string[] =>
  notExcluded(state, tracedByHand(candidate, "partial")).filter((id) => !draftedUnder(state, candidate).includes(id));

/** The controls that a requirement traces to. Never one that a person has excluded. */
export const traceOf = cachedByCandidate((state: State, candidate: Candidate): string[] =>
  notExcluded(state, claimedControls(state, candidate)),
);

/** Whether it answers only controls that are excluded, or that have left their catalogue. */
export const allExcluded = (state: State, controls: string[]): boolean =>
  controls.length > 0 && controls.every((id) => state.controls.get(id)?.scope === "removed" || exclusionOf(state, id));
