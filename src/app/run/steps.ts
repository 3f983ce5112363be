import { chunksOf, groupBy } from "../../domain/collections.js";
import { CONTROLS_PER_SCREENING, type Plan, type ProjectControl, SCREENING } from "../../domain/records.js";
import { rulingOn } from "../../review/applicability.js";
import { editionOf, type State } from "../../review/state.js";
import type { Store } from "../../store/store.js";
import { dueInput, type PassModels, type PassStep, passesOver, storedPass } from "../merge/steps.js";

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
export type Step = (ScreenStep | DraftStep | PassStep) & {
  model: string;
  calls: number;
  /** Why it failed when it was last tried. */
  failure?: string;
  /** It is due only if a step that failed now succeeds. */
  awaitsRetry?: boolean;
};

/** What is left of the project's plan, in order. It follows from the records alone, so a stopped run resumes. */
export function stepsDue(store: Store, state: State): Step[] {
  const plan = store.fact("plan");
  if (!plan) return [];
  const redrafts = new Map(plan.redrafts);
  const controls = controlsToDraft(state.controls.values());
  const unscreened = controls.filter(
    ({ id }) =>
      plan.screen &&
      !rulingOn(state, id) &&
      !state.screenings.has(id) &&
      !state.answers.get(id)?.some(({ outcome }) => outcome !== "failed"),
  );
  return [
    ...screenSteps(store, plan, unscreened),
    ...controls.flatMap((control) => {
      const current = editionOf(state, control.id);
      const edition = Math.max(current, redrafts.get(control.id) ?? 0);
      const drafts = edition === current && isSetAside(state, control) ? [] : draftSteps(store, plan, control, edition);
      return [...drafts, ...passSteps(store, plan, control, drafts)];
    }),
  ];
}

export const controlsToDraft = (controls: Iterable<ProjectControl>): ProjectControl[] =>
  [...controls].filter(({ scope, text }) => scope === "selected" && text !== "");

function isSetAside(state: State, { id }: ProjectControl): boolean {
  const ruling = rulingOn(state, id);
  return ruling ? ruling.kind === "not-applicable" : state.screenings.get(id)?.applies === false;
}

const modelOf = (store: Store, run: string | undefined): string => store.runs.get(run ?? "")?.model ?? "";

function screenSteps(store: Store, plan: Plan, unscreened: ProjectControl[]): Step[] {
  const model = plan.merger ?? modelOf(store, plan.runs[0]);
  return chunksOf(unscreened, CONTROLS_PER_SCREENING).map((controls) => {
    const failed = controls.flatMap(({ id }) => store.passes.of(id)).find(({ name }) => name === SCREENING);
    return { kind: "screen", controls, model, calls: 1, failure: failed?.failure };
  });
}

function draftSteps(store: Store, plan: Plan, control: ProjectControl, edition: number): Step[] {
  const answers = groupBy(
    store.answers.of(control.id).filter((answer) => answer.edition === edition),
    ({ run }) => run,
  );
  return plan.runs.flatMap((run): Step[] => {
    const [answer] = answers.get(run) ?? [];
    if (answer && answer.outcome !== "failed") return [];
    const failure = answer && (answer.reason ?? "");
    return [{ kind: "draft", control, run, edition, model: modelOf(store, run), calls: plan.callsPerAnswer, failure }];
  });
}

/** The passes over a control that are due now, or will be once the steps before them are done. */
export function passSteps(
  store: Store,
  models: PassModels,
  control: ProjectControl,
  drafts: Step[] = [],
): (Step & PassStep)[] {
  const steps: (Step & PassStep)[] = [];
  for (const pass of passesOver(control, models)) {
    const before = [...drafts, ...steps.filter(({ kind }) => kind === "merge")];
    const due = dueInput(store, pass, models.merger) !== undefined;
    if (due) steps.push({ ...pass, calls: 1, failure: storedPass(store, pass)?.failure });
    else if (before.length > 0) steps.push({ ...pass, calls: 1, awaitsRetry: !before.some(isPending) });
  }
  return steps;
}

export const isPending = ({ failure, awaitsRetry }: Step): boolean => failure === undefined && !awaitsRetry;

export const callsIn = (steps: Step[]): number => steps.reduce((sum, { calls }) => sum + calls, 0);
