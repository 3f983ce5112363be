import { CallFailure } from "../../domain/question.js";
import { SCREENING } from "../../domain/records.js";
import { plural } from "../../domain/wording.js";
import { screen, UNSCREENED } from "../../drafting/screen.js";
import { screeningInput } from "../project/load-state.js";
import { countAnswered } from "./calls.js";
import { allOrHalt } from "./concurrency.js";
import type { StepContext } from "./context.js";
import type { ScreenStep, Step } from "./steps.js";

/** Asks which controls apply, and stores the findings. */
export async function screenAll(context: StepContext, steps: (Step & ScreenStep)[]): Promise<void> {
  const { store, briefing, progress } = context;
  const description = store.fact("plan")?.description;
  let [screened, excluded, unscreened] = [0, 0, 0];

  async function screenBatch({ controls, model }: Step & ScreenStep): Promise<void> {
    const passes = controls.map(({ id }) => ({ control: id, name: SCREENING, input: "", notes: [] }));
    try {
      const findings = await screen(controls, { model: context.model(model), briefing });
      const screenings = findings.map(({ control, ...finding }) => {
        return { ...finding, control: control.id, input: screeningInput(description, control), by: model };
      });
      await store.write(() => {
        store.screenings.put(screenings);
        store.passes.remove(passes);
        countAnswered(store, 1);
      });
      excluded += screenings.filter(({ applies }) => !applies).length;
      unscreened += screenings.filter(({ reason }) => reason === UNSCREENED).length;
      screened += screenings.filter(({ reason }) => reason !== UNSCREENED).length;
      progress.finish(1);
    } catch (error) {
      if (!(error instanceof CallFailure)) throw error;
      const failed = passes.map((pass) => ({ ...pass, failure: error.message }));
      if (error.kind !== "budget") await store.write(() => store.passes.put(failed));
      progress.fail(1, error);
    }
  }

  progress.expect(steps.length);
  await allOrHalt(steps.map(screenBatch), context.halt);
  if (screened > 0) progress.note(`Screening set aside ${excluded} of ${plural(screened, "control")}.`);
  if (unscreened > 0)
    progress.note(`${UNSCREENED}. That leaves ${plural(unscreened, "control")} to be drafted unscreened.`);
}
