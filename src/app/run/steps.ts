import type { Control } from "../../domain/catalog.js";
import { chunksOf, groupBy, sumOf } from "../../domain/collections.js";
import { CONTROLS_PER_SCREENING, type Plan, type ProjectControl, SCREENING } from "../../domain/records.js";
import type { Run } from "../../domain/statement.js";
import { rulingOn } from "../../review/applicability.js";
import { editionOf, type State } from "../../review/state.js";
import type { Store } from "../../store/store.js";
import { mergesAcrossControls } from "../merge/scope.js";
import type { PassStep } from "../merge/steps.js";
import { type AdaptStep, adaptSteps, type MapStep, mapSteps, metByMapping } from "../reuse/steps.js";
import { passesAcrossControls, passSteps } from "./pass-steps.js";
import { modellingSteps, UNFILED, type ViewpointStep, viewpointSteps } from "./viewpoint-steps.js";

export interface ScreenStep {
  kind: "screen";
  controls: ProjectControl[];
}

export interface DraftStep {
  kind: "draft";
  control: ProjectControl;
  run: string;
  /** The edition that its answer goes to. */
  edition: number;
}

/** A piece of work that is due. `run` carries it out, `estimate` prices it and `status` counts it. */
export type Step = (
  | ScreenStep
  | MapStep
  | AdaptStep
  | { kind: "model" | "assess" }
  | DraftStep
  | ViewpointStep
  | PassStep
) & {
  model: string;
  calls: number;
  /** Why it failed when it was last tried. */
  failure?: string;
  /** It is due only if a step that failed now succeeds. */
  awaitsRetry?: boolean;
};

/** What is left of the project's plan, in order. It follows from the records alone, so a stopped run resumes. */
export function stepsDue(store: Store, state: State, plan = store.fact("plan")): Step[] {
  if (!plan) return [];
  const redrafts = new Map(plan.gaps ? [] : plan.redrafts);
  const controls = controlsToDraft(state.controls.values());
  const unscreened = controls.filter(
    ({ id }) =>
      plan.screen &&
      !plan.gaps &&
      !rulingOn(state, id) &&
      !state.screenings.has(id) &&
      !state.answers.get(id)?.some(({ outcome }) => outcome !== "failed"),
  );
  const targetOf = <Subject extends Control>(control: Subject) => ({
    control,
    edition: Math.max(editionOf(state, control.id), redrafts.get(control.id) ?? 0),
  });
  const targets = controls
    .map(targetOf)
    .filter(({ control, edition }) => edition > editionOf(state, control.id) || !isSetAside(state, control));
  // While a look for gaps is asked for, nothing else is drafted.
  const runs = (plan.gaps ? [plan.gaps] : plan.runs).flatMap((id) => store.runs.get(id) ?? []);
  const chains = runs.filter(({ viewpoint }) => !viewpoint);
  const drafts = new Map(targets.map((target) => [target.control, draftSteps(store, plan, chains, target)]));
  const screenings = screenSteps(store, plan, unscreened);
  if (!mergesAcrossControls(store)) {
    const own = (control: ProjectControl): Step[] => drafts.get(control) ?? [];
    return [
      ...screenings,
      ...controls.flatMap((control) => [...own(control), ...passSteps(store, plan, control, own(control))]),
    ];
  }

  const work = { plan, targets, unfiled: targetOf(UNFILED) };
  const met = metByMapping(store, state);
  const unmet = { ...work, targets: targets.filter(({ control }) => !met.has(control.id)) };
  // A run that is told where to look may find something for any control.
  const viewpoints = runs.flatMap(({ viewpoint, ...run }) =>
    viewpoint ? viewpointSteps(store, { ...run, viewpoint }, plan.gaps || run.focus ? work : unmet) : [],
  );
  const modeller = runs.find(({ viewpoint }) => viewpoint)?.model ?? "";
  const reuses = modeller !== "" && !plan.gaps;
  const mapping = reuses
    ? mapSteps(store, state, { controls: targets.map(({ control }) => control), model: modeller })
    : [];
  const adapting = reuses ? adaptSteps(store, state, modeller) : [];
  const isNeeded = viewpoints.length + adapting.length > 0;
  const modelling = modellingSteps(store, state, { plan, model: modeller, isNeeded });
  const awaitsRetry = [...mapping, ...modelling, ...adapting].some((step) => !isPending(step));
  const drafting = [...[...drafts.values()].flat(), ...viewpoints.map((step) => ({ ...step, awaitsRetry }))];
  return [
    ...screenings,
    ...mapping,
    ...modelling,
    ...adapting,
    ...drafting,
    ...passesAcrossControls(store, plan, drafting),
  ];
}

/** What an ordinary run would do next. A look for gaps only puts that off, and is not itself tried again. */
export function stepsOutstanding(store: Store, state: State): Step[] {
  const plan = store.fact("plan");
  return stepsDue(store, state, plan && { ...plan, gaps: undefined });
}

/** The controls that a step is about. */
export function controlsOf(step: Step): Control[] {
  if (step.kind === "screen" || step.kind === "map") return step.controls;
  if (step.kind === "viewpoint")
    return step.targets.map(({ control }) => control).filter((control) => control !== UNFILED);
  return "control" in step ? [step.control] : [];
}

export const controlsToDraft = (controls: Iterable<ProjectControl>): ProjectControl[] =>
  [...controls].filter(({ scope, text }) => scope === "selected" && text !== "");

function isSetAside(state: State, { id }: ProjectControl): boolean {
  const ruling = rulingOn(state, id);
  return ruling ? ruling.kind === "not-applicable" : state.screenings.get(id)?.applies === false;
}

function screenSteps(store: Store, plan: Plan, unscreened: ProjectControl[]): Step[] {
  const model = plan.merger ?? store.runs.get(plan.runs[0] ?? "")?.model ?? "";
  return chunksOf(unscreened, CONTROLS_PER_SCREENING).map((controls) => {
    const failed = controls.flatMap(({ id }) => store.passes.of(id)).find(({ name }) => name === SCREENING);
    return { kind: "screen", controls, model, calls: 1, failure: failed?.failure };
  });
}

function draftSteps(
  store: Store,
  plan: Plan,
  runs: Run[],
  { control, edition }: Omit<DraftStep, "kind" | "run">,
): Step[] {
  const answers = groupBy(
    store.answers.of(control.id).filter((answer) => answer.edition === edition),
    ({ run }) => run,
  );
  return runs.flatMap(({ id: run, model }): Step[] => {
    const [answer] = answers.get(run) ?? [];
    if (answer && answer.outcome !== "failed") return [];
    const failure = answer && (answer.reason ?? "");
    return [{ kind: "draft", control, run, edition, model, calls: plan.callsPerAnswer, failure }];
  });
}

export const isPending = ({ failure, awaitsRetry }: Step): boolean => failure === undefined && !awaitsRetry;

export const callsIn = (steps: Step[]): number => sumOf(steps, ({ calls }) => calls);
