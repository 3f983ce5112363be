import type { Plan } from "../../domain/records.js";
import { EMPTY_SYSTEM_MODEL, type SystemModel } from "../../domain/system-model.js";
import { SystemModelBuilder } from "../../drafting/system-model/builder.js";
import { makeSystemModel } from "../../drafting/system-model/make.js";
import { systemModelOf } from "../../review/system-model.js";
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

/** Makes the system model from the description's drawings and a model's reading of it. Parts that were there keep their ids. */
export function modelSystem(context: StepContext, step: Step): Promise<void> {
  const { store, briefing, progress } = context;
  const stored = store.fact("systemModel");
  const { description } = store.fact("plan") as Plan;
  const corrected = systemModelOf(loadState(store));
  const everKnown = stored?.everKnown ?? EMPTY_SYSTEM_MODEL;
  const builder = new SystemModelBuilder(union(corrected, everKnown));
  for (const drawing of store.description()?.drawings ?? []) builder.addDrawing(drawing);
  return runStep(context, step, {
    async ask(model) {
      const notes = await makeSystemModel(builder, { briefing, model, earlier: corrected });
      for (const note of notes) progress.note(note);
      return () =>
        store.setFact("systemModel", { description, model: builder.model, everKnown: union(builder.model, everKnown) });
    },
    saveFailure: (failure) =>
      store.setFact("systemModel", { description: null, model: EMPTY_SYSTEM_MODEL, everKnown, ...stored, failure }),
  });
}
