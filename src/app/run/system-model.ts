import type { Plan } from "../../domain/records.js";
import { EMPTY_SYSTEM_MODEL, type SystemModel } from "../../domain/system-model.js";
import { SystemModelBuilder } from "../../drafting/system-model/builder.js";
import { makeSystemModel } from "../../drafting/system-model/make.js";
import type { State } from "../../review/state.js";
import { systemModelOf } from "../../review/system-model.js";
import type { Store } from "../../store/store.js";
import { loadState } from "../project/load-state.js";
import type { StepContext } from "./context.js";
import { runStep } from "./run-step.js";
import type { Step } from "./steps.js";

/** The parts of one model, and then those of another that have other ids. */
function union(first: SystemModel, second: SystemModel): SystemModel {
  const ids = new Set(Object.values(first).flatMap((parts: { id: string }[]) => parts.map(({ id }) => id)));
  const others = <Part extends { id: string }>(parts: Part[]): Part[] => parts.filter(({ id }) => !ids.has(id));
  return {
    elements: [...first.elements, ...others(second.elements)],
    flows: [...first.flows, ...others(second.flows)],
    threats: [...first.threats, ...others(second.threats)],
    questions: [...first.questions, ...others(second.questions)],
  };
}

const everKnownIn = (store: Store): SystemModel => store.fact("systemModel")?.everKnown ?? EMPTY_SYSTEM_MODEL;

/** An empty builder, in which parts that were there before keep their ids. */
export const systemModelBuilder = (store: Store, state: State): SystemModelBuilder =>
  new SystemModelBuilder(union(systemModelOf(state), everKnownIn(store)));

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
  const unmade = { description: null, model: EMPTY_SYSTEM_MODEL, everKnown: EMPTY_SYSTEM_MODEL };
  return runStep(context, step, {
    async ask(model) {
      const notes = await makeSystemModel(builder, { briefing, model, earlier: systemModelOf(state) });
      for (const note of notes) progress.note(note);
      return () => saveSystemModel(store, builder.model);
    },
    saveFailure: (failure) => store.setFact("systemModel", { ...unmade, ...store.fact("systemModel"), failure }),
  });
}
