import type { Plan } from "../../domain/records.js";
import { EMPTY_SYSTEM_MODEL, type SystemModel } from "../../domain/system-model.js";
import { SystemModelBuilder, union } from "../../drafting/system-model/builder.js";
import { makeSystemModel } from "../../drafting/system-model/make.js";
import { originalsOf } from "../../review/corrections.js";
import type { State } from "../../review/state.js";
import { systemModelOf } from "../../review/system-model.js";
import type { Store } from "../../store/store.js";
import { loadState } from "../project/load-state.js";
import type { StepContext } from "./context.js";
import { runStep } from "./run-step.js";
import type { Step } from "./steps.js";

const everKnownIn = (store: Store): SystemModel => store.fact("systemModel")?.everKnown ?? EMPTY_SYSTEM_MODEL;

/** An empty builder, in which parts that were there before keep their ids. */
export const systemModelBuilder = (store: Store, state: State): SystemModelBuilder =>
  new SystemModelBuilder([systemModelOf(state), originalsOf(state.review), everKnownIn(store)]);

export function saveSystemModel(store: Store, model: SystemModel): void {
  const { description } = store.fact("plan") as Plan;
  store.setFact("systemModel", { description, model, everKnown: union(model, everKnownIn(store)) });
}

/** Makes the system model from the description's drawings and a model's reading of it. */
export function modelSystem(context: StepContext, step: Step): Promise<void> {
  const { store, briefing, progress } = context;
  const state = loadState(store);
  const builder = systemModelBuilder(store, state);
  for (const drawing of store.description()?.drawings ?? []) builder.addDrawing(drawing);
  // What is only drawn is in the builder already, so until a model has listed any, only the analyst's names are to be kept.
  const earlier = systemModelOf(
    store.fact("systemModel")?.description ? state : { ...state, system: EMPTY_SYSTEM_MODEL },
  );
  const unmade = { description: null, model: EMPTY_SYSTEM_MODEL, everKnown: EMPTY_SYSTEM_MODEL };
  return runStep(context, step, {
    async ask(model) {
      const notes = await makeSystemModel(builder, { briefing, model, earlier });
      for (const note of notes) progress.note(note);
      return () => saveSystemModel(store, builder.model);
    },
    saveFailure: (failure) => store.setFact("systemModel", { ...unmade, ...store.fact("systemModel"), failure }),
  });
}
