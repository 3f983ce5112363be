import type { Proposal } from "../../domain/candidate.js";
import { chunksOf } from "../../domain/collections.js";
import type { ProjectControl } from "../../domain/records.js";
import { CONTROLS_PER_MAPPING, REQUIREMENTS_PER_ADAPTATION } from "../../drafting/reuse/batch-sizes.js";
import { traceOf } from "../../review/applicability.js";
import { mappingOf, openMappings } from "../../review/mappings.js";
import { acceptedIn, type State } from "../../review/state.js";
import { jointCoverOf, tracedByHand } from "../../review/traces.js";
import type { Store } from "../../store/store.js";
import type { Step } from "../run/steps.js";

export interface MapStep {
  kind: "map";
  controls: ProjectControl[];
  /** How many requirements it compares with those controls. */
  requirements: number;
}

export interface AdaptStep {
  kind: "adapt";
  candidates: string[];
}

/** A run for gaps does not count as having drafted a control. */
const isUndrafted = (store: Store, { answers }: State, control: string): boolean =>
  !answers.get(control)?.some(({ run, outcome }) => outcome !== "failed" && store.runs.get(run)?.viewpoint !== "gaps");

/** The mapping of the controls that nothing has been drafted for, or traces to. */
export function mapSteps(
  store: Store,
  state: State,
  { controls, model }: { controls: ProjectControl[]; model: string },
): (Step & MapStep)[] {
  const fresh = controls.filter(({ id }) => isUndrafted(store, state, id) && !mappingOf(state, id));
  const accepted = fresh.length > 0 ? acceptedIn(state) : [];
  if (accepted.length === 0) return [];
  const traced = new Set(accepted.flatMap((candidate) => traceOf(state, candidate)));
  const unmapped = fresh.filter(({ id }) => !traced.has(id));
  return chunksOf(unmapped, CONTROLS_PER_MAPPING).map((batch) => {
    const failure = batch.map(({ id }) => store.mappings.get(id)?.failure).find(Boolean);
    return { kind: "map", controls: batch, requirements: accepted.length, model, calls: 1, failure };
  });
}

/** The new controls that need no drafts, for as long as a requirement meets them in full or is proposed to. */
export function metByMapping(store: Store, state: State): Set<string> {
  if (state.mappings.size === 0) return new Set();
  const full = new Set([
    ...openMappings(state).flatMap(({ control, extent }) => (extent === "full" ? control : [])),
    ...acceptedIn(state).flatMap((candidate) => tracedByHand(candidate, "full")),
  ]);
  const isMet = (id: string): boolean => full.has(id) || jointCoverOf(state.review, id) !== undefined;
  return new Set([...state.mappings.keys()].filter((id) => isMet(id) && isUndrafted(store, state, id)));
}

/** What a person has decided on, or worded, stays as they saw it. */
export const awaitsAdaptation = ({ review }: State, { id, source }: Proposal): boolean =>
  source !== undefined && source.adaptation === undefined && !review.history.has(id);

/** Where a failed adaptation of a candidate is recorded. */
export const adaptationPass = (candidate: string) => ({ control: "", name: `adaptation of ${candidate}` });

/** The rewording of the candidates that came from another system's baseline. */
export function adaptSteps(store: Store, state: State, model: string): (Step & AdaptStep)[] {
  const waiting = store.proposals.all().flatMap((proposal) => (awaitsAdaptation(state, proposal) ? proposal.id : []));
  const failures = new Map(store.passes.of("").map(({ name, failure }) => [name, failure]));
  return chunksOf(waiting, REQUIREMENTS_PER_ADAPTATION).map((candidates) => {
    const failure = candidates.map((id) => failures.get(adaptationPass(id).name)).find(Boolean);
    return { kind: "adapt", candidates, model, calls: 1, failure };
  });
}
