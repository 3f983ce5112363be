import { NO_CONTROL } from "../../domain/candidate.js";
import { digest } from "../../domain/digest.js";
import type { PlannedRun } from "../../drafting/runs.js";
import { draftFromViewpoint } from "../../drafting/viewpoints/draft.js";
import type { Material } from "../../drafting/viewpoints/material.js";
import { isUnread } from "../../review/candidate.js";
import { rejectionsOf } from "../../review/rejections.js";
import { isOutdated, type State } from "../../review/state.js";
import { systemModelOf } from "../../review/system-model.js";
import { parametersOf } from "../../review/wording.js";
import type { Store } from "../../store/store.js";
import { ALL_CONTROLS } from "../merge/scope.js";
import { loadState } from "../project/load-state.js";
import { partlyMet } from "../reuse/pending.js";
import { awaitsAdaptation } from "../reuse/steps.js";
import type { StepContext } from "./context.js";
import { runStep } from "./run-step.js";
import { saveDrafts, saveFailedDrafts } from "./save-drafts.js";
import type { Step } from "./steps.js";
import { needsSystemModel, type ViewpointStep } from "./viewpoint-steps.js";

/** The system model, and what the analyst has decided. */
function materialOf(store: Store, state: State): Material {
  const candidates = [...state.review.candidates.values()];
  return {
    system: systemModelOf(state),
    requirements: candidates
      .filter(({ status, origin }) => status === "accepted" || (origin === "team" && status !== "rejected"))
      .filter(({ status, source }) => status === "accepted" || source?.adaptation?.fits !== false)
      .map(({ text }) => text),
    rejections: [...rejectionsOf(state), ...state.carriedRejections],
    parameters: { ...parametersOf(state), ...store.fact("plan")?.parameters },
  };
}

/** Carries out one run's step from its viewpoint. It waits for the next run if what it builds on has failed. */
export async function draftViewpoint(
  context: StepContext,
  step: Step & ViewpointStep,
  planned?: PlannedRun,
): Promise<void> {
  const { store, briefing, progress } = context;
  const { run: id, viewpoint, targets, scope, limit } = step;
  const state = loadState(store);
  const unread = [...state.review.candidates.values()].filter((each) => isUnread(each) && !isOutdated(state, each));
  const lacksList = viewpoint === "gaps" && state.review.candidates.size === 0 && progress.failures.size > 0;
  const unadapted = !store.fact("plan")?.gaps && store.proposals.all().some((each) => awaitsAdaptation(state, each));
  if (needsSystemModel(store, state) || lacksList || unadapted) return progress.expect(-step.calls);

  const task = {
    ...materialOf(store, state),
    partlyMet: partlyMet(
      state,
      targets.map(({ control }) => control.id),
    ),
    run: { id, viewpoint, temperature: planned?.temperature },
    controls: targets.flatMap(({ control }) => (control.id === NO_CONTROL ? [] : control)),
    scope,
    limit,
    list: viewpoint === "gaps" ? unread.map(({ text }) => text) : undefined,
    focus: store.runs.get(id)?.focus,
  };
  const editions = targets.map(({ edition }) => edition);
  await runStep(context, step, {
    async ask(model) {
      const { answers, statements, ...drafted } = await draftFromViewpoint(task, briefing, model);
      const notes = drafted.notes.map((note) => `${id}: ${note}`);
      const named = statements.map((statement) => ({
        ...statement,
        id: `s${digest(statement, editions).slice(0, 12)}`,
      }));
      return () => {
        saveDrafts(store, targets, { answers, statements: named });
        if (notes.length > 0)
          store.passes.put([
            { control: ALL_CONTROLS.id, name: `draft ${digest(id, task.controls)}`, input: "", notes },
          ]);
      };
    },
    saveFailure: (reason) =>
      saveFailedDrafts(
        store,
        targets.filter(({ control }) => control.id !== NO_CONTROL),
        { run: id, reason },
      ),
  });
}
