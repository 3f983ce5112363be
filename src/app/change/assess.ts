import type { Plan, StoredSystemModel } from "../../domain/records.js";
import { assessChange, type Entry } from "../../drafting/change/assess.js";
import { updateSystem } from "../../drafting/change/update-system.js";
import { changesUnder } from "../../review/basis.js";
import { awaitsReading } from "../../review/coverage.js";
import type { State } from "../../review/state.js";
import { systemModelOf } from "../../review/system-model.js";
import { parametersOf } from "../../review/wording.js";
import { loadState } from "../project/load-state.js";
import type { StepContext } from "../run/context.js";
import { runStep } from "../run/run-step.js";
import type { Step } from "../run/steps.js";
import { saveSystemModel, systemModelBuilder } from "../run/system-model.js";
import { editsSince } from "./edits.js";

/** The requirements, and then the candidates that are still to be read. */
function entriesOf(state: State): Entry[] {
  const candidates = [...state.review.candidates.values()];
  return [
    ...candidates.filter(({ status }) => status === "accepted"),
    ...candidates.filter((candidate) => awaitsReading(state, candidate)),
  ].map((candidate) => ({
    candidate: candidate.id,
    text: candidate.text,
    marked: changesUnder(state, candidate).length > 0,
  }));
}

/**
 * Asks a model to assess a change to the description, in place of a redraft. It updates the system model, keeps its
 * findings for the analyst, and plans one run for whatever is new.
 */
export function assess(context: StepContext, step: Step): Promise<void> {
  const { store, briefing, progress } = context;
  const state = loadState(store);
  const { versions, review } = state;
  const stored = store.fact("systemModel") as StoredSystemModel;
  const plan = store.fact("plan") as Plan;
  const [from, to, revision] = [stored.description ?? "", plan.description, review.revision];
  const edits = editsSince(versions, from);

  return runStep(context, step, {
    async ask(model) {
      const reading = await assessChange(
        { edits, system: systemModelOf(state), entries: entriesOf(state), parameters: parametersOf(state) },
        briefing,
        model,
      );
      const { summary, findings, news } = reading;
      progress.note(summary);
      const builder = systemModelBuilder(store, state);
      updateSystem(
        builder,
        { made: stored.model, corrected: systemModelOf(state) },
        { ...reading, successor: (id) => versions.successor(id)?.id },
      );
      for (const drawing of versions.current?.drawings ?? []) builder.addDrawing(drawing);
      return () => {
        saveSystemModel(store, builder.model);
        const replaced = edits.flatMap(({ before }) => before?.id ?? []);
        store.assessments.put([{ from, to, by: model.name, revision, summary, findings, replaced }]);
        const current = store.editions.all().filter(({ description }) => description === from);
        store.editions.put(current.map((edition) => ({ ...edition, description: to })));
        if (!news) return;
        const configuration = `${model.name}/change`;
        const id = `${configuration}/${store.assessments.all().length}`;
        store.runs.put([{ id, model: model.name, configuration, viewpoint: "gaps", focus: news, afterChange: true }]);
        store.setFact("plan", { ...plan, runs: [...plan.runs, id] });
      };
    },
    saveFailure: (failure) => store.setFact("systemModel", { ...stored, failure }),
  });
}
