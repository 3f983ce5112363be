import type { Control } from "../../domain/catalog.js";
import { DRAFTS_PER_CALL_ACROSS_CONTROLS } from "../../merging/batches.js";
import { sum } from "../../stats/descriptive.js";
import type { Store } from "../../store/store.js";
import { ALL_CONTROLS } from "../merge/scope.js";
import { dueInput, type PassModels, type PassStep, passesOver, storedPass } from "../merge/steps.js";
import { isPending, type Step } from "./steps.js";

/** The passes over a control that are due now, or will be once the steps before them are done. */
export function passSteps(
  store: Store,
  models: PassModels,
  control: Control,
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

const isForGaps = (step: Step): boolean => step.kind === "viewpoint" && step.viewpoint === "gaps";
const statementsOf = (steps: Step[]): number =>
  sum(steps.map((step) => (step.kind === "viewpoint" ? step.statements : 5)));

/** The merge of what is drafted, then the merge of what runs for gaps add to it, then the critics. */
export function passesAcrossControls(store: Store, models: PassModels, drafts: Step[] = []): (Step & PassStep)[] {
  const merged = new Set(
    store.proposals.all().flatMap(({ origin, statements }) => (origin === "model" ? statements : [])),
  );
  const waiting = store.statements.all().filter(({ id }) => !merged.has(id)).length;
  const sized = (step: Step & PassStep, statements: number): Step & PassStep => ({
    ...step,
    statements,
    calls: Math.max(1, Math.ceil(statements / DRAFTS_PER_CALL_ACROSS_CONTROLS)),
  });
  const [gaps, others] = [drafts.filter(isForGaps), drafts.filter((step) => !isForGaps(step))];
  const first = passSteps(store, { ...models, critics: [] }, ALL_CONTROLS, others).map((step) =>
    sized({ ...step, beforeGaps: true }, waiting + statementsOf(others)),
  );
  const rest = passSteps(store, models, ALL_CONTROLS, drafts).flatMap((step) => {
    if (step.kind === "critique") return sized(step, (merged.size + waiting + statementsOf(drafts)) / 2);
    return gaps.length > 0
      ? sized({ ...step, failure: undefined, awaitsRetry: !gaps.some(isPending) }, statementsOf(gaps))
      : [];
  });
  return [...first, ...rest];
}
