import { CallFailure, type Model } from "../../domain/question.js";
import { countAnswered } from "./calls.js";
import type { StepContext } from "./context.js";

interface Work {
  /** Makes the step's calls, and returns the function that stores their result. */
  ask(model: Model): Promise<() => void>;
  saveFailure(reason: string): void;
}

/** Carries out one step, whose calls are only an estimate until they are made, and stores its result or its failure. */
export async function runStep(
  { store, model: modelNamed, progress }: StepContext,
  step: { model: string; calls: number },
  { ask, saveFailure }: Work,
): Promise<void> {
  const model = modelNamed(step.model);
  let answered = 0;
  const counting: Model = {
    name: model.name,
    contextTokens: model.contextTokens,
    get replyTokens() {
      return model.replyTokens;
    },
    get takesImages() {
      return model.takesImages;
    },
    async ask(question) {
      const answer = await model.ask(question);
      if (++answered > step.calls) progress.expect(1);
      progress.finish(1);
      return answer;
    },
  };
  try {
    const save = await ask(counting);
    await store.write(() => {
      save();
      countAnswered(store, answered);
    });
    progress.expect(-Math.max(0, step.calls - answered));
  } catch (error) {
    if (!(error instanceof CallFailure)) throw error;
    // What the budget kept from being sent has not failed: it is still pending.
    if (error.kind !== "budget") await store.write(() => saveFailure(error.message));
    if (answered >= step.calls) progress.expect(1);
    progress.fail(Math.max(1, step.calls - answered), error);
  }
}
