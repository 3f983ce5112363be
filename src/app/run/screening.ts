import { chunksOf } from "../../domain/collections.js";
import { CallFailure } from "../../domain/question.js";
import { type ProjectControl, SCREENING } from "../../domain/records.js";
import { plural } from "../../domain/wording.js";
import type { Briefing } from "../../drafting/briefing.js";
import { CONTROLS_PER_SCREENING, screen, UNSCREENED } from "../../drafting/screen.js";
import type { Store } from "../../store/store.js";
import { screeningInput } from "../project/load-state.js";
import type { Crew } from "./jobs.js";
import { allOrHalt } from "./together.js";

/** The controls to leave undrafted: those that do not apply and, until the next run, those whose screening failed. */
export async function screenJobs(store: Store, crew: Crew, briefing: Briefing): Promise<Set<string>> {
  const { meter, description } = crew;
  const controls = crew.jobs.filter((job) => job.screen).map(({ control }) => control);
  const model = crew.panel.merger ?? [...crew.drafters.values()][0];
  const setAside = new Set(controls.map(({ id }) => id));
  if (!model || controls.length === 0) return setAside;

  const batches = chunksOf(controls, CONTROLS_PER_SCREENING);
  meter.expect(batches.length);
  let [excluded, unscreened] = [0, 0];
  const screenBatch = async (batch: ProjectControl[]): Promise<void> => {
    const passes = batch.map(({ id }) => ({ control: id, name: SCREENING, input: "", calls: 0, notes: [] }));
    try {
      const screenings = (await screen(batch, { model, briefing })).map(({ control, ...finding }, index) => {
        const input = screeningInput(description.version, control);
        return { ...finding, control: control.id, input, by: model.name, calls: index === 0 ? 1 : 0 };
      });
      store.write(() => {
        store.screenings.put(screenings);
        store.passes.remove(passes);
      });
      for (const { control, applies } of screenings) if (applies) setAside.delete(control);
      excluded += screenings.filter(({ applies }) => !applies).length;
      unscreened += screenings.filter(({ reason }) => reason === UNSCREENED).length;
      meter.finish(1);
    } catch (error) {
      if (!(error instanceof CallFailure)) throw error;
      if (error.kind !== "budget")
        store.passes.put(passes.slice(0, 1).map((pass) => ({ ...pass, failure: error.message })));
      meter.fail(1, error);
    }
  };
  await allOrHalt(batches.map(screenBatch), crew.halt);
  const screened = controls.length - unscreened;
  if (screened > 0)
    meter.note(
      `Screening set aside ${excluded} of ${plural(screened, "control")}. "reqfuse status" gives the reasons.`,
    );
  if (unscreened > 0)
    meter.note(`${UNSCREENED}. That leaves ${plural(unscreened, "control")} to be drafted unscreened.`);
  return setAside;
}
