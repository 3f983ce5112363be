import { CallFailure, type Model } from "../domain/question.js";
import type { Answer } from "../domain/statement.js";
import { plural } from "../domain/wording.js";
import { Briefing } from "../drafting/briefing.js";
import { CHAINS } from "../drafting/chain.js";
import { type Draft, draft } from "../drafting/draft.js";
import type { PlannedRun } from "../drafting/runs.js";
import { CONTROLS_PER_SCREENING, screen } from "../drafting/screen.js";
import type { Store } from "../store/store.js";
import type { Job } from "./agenda.js";
import { screeningInput } from "./load-state.js";
import { counted, type Meter } from "./meter.js";
import { type Panel, Passes } from "./passes.js";
import type { Preparation } from "./prepare.js";

interface Crew extends Preparation {
  drafters: ReadonlyMap<string, Model>;
  panel: Panel;
  meter: Meter;
  /** Ends every call that is still out. */
  halt(): Promise<void>;
}

/**
 * Screens, drafts and merges. Every call is asked for at once, in control order, and the models' queues pace them.
 * A control is merged as soon as its last run has answered, so the queue fills while drafting goes on.
 */
export async function carryOut(store: Store, crew: Crew): Promise<void> {
  const { meter, panel, lineup } = crew;
  const briefing = new Briefing(crew.description);
  const chain = await CHAINS[lineup.chain].load();
  const steps = CHAINS[lineup.chain].calls;
  const passes = new Passes(store, { ...panel, briefing, meter });
  const setAside = await screenJobs(store, crew, briefing);
  const jobs = crew.jobs.filter(({ control }) => !setAside.has(control.id));

  async function answer(job: Job, run: PlannedRun): Promise<void> {
    const { control, edition } = job;
    const model = crew.drafters.get(run.model);
    if (!model) return;
    const tally = counted(model);
    const task = {
      control,
      edition: edition.number,
      run,
      model: tally.model,
      chain,
      briefing,
      parameters: edition.parameters,
    };
    try {
      save(store, job, await draft(task), tally.calls);
      meter.finish(steps);
    } catch (error) {
      if (!(error instanceof CallFailure)) throw error;
      const failed: Answer = { run: run.id, control: control.id, outcome: "failed", reason: error.message };
      if (error.kind !== "budget") save(store, job, { answer: failed, statements: [] }, tally.calls);
      meter.fail(steps, error);
    }
  }

  const passesPerControl = panel.critics.length + (panel.merger ? 1 : 0);
  meter.expect(jobs.reduce((sum, { runs }) => sum + (runs.length > 0 ? runs.length * steps + passesPerControl : 0), 0));
  await allOrHalt(
    jobs.map(async (job) => {
      await allOrHalt(
        job.runs.map((run) => answer(job, run)),
        crew.halt,
      );
      await passes.complete(job.control, job.runs.length > 0);
    }),
    crew.halt,
  );
}

/** Like `Promise.all`, but on an error it halts the rest and waits for them, so that none writes to a closed store. */
export async function allOrHalt(work: Promise<unknown>[], halt: () => Promise<void>): Promise<void> {
  try {
    await Promise.all(work);
  } catch (error) {
    await halt();
    await Promise.allSettled(work);
    throw error;
  }
}

/** The edition is stored with its first answer, so a control keeps its old votes until new ones begin to come in. */
function save(store: Store, { edition }: Job, { answer, statements }: Draft, calls: number): void {
  store.write(() => {
    store.editions.put([edition]);
    store.answers.put([{ ...answer, edition: edition.number, calls }]);
    store.statements.put(statements.map((statement) => ({ ...statement, edition: edition.number })));
  });
}

/** The controls to leave undrafted: those that do not apply and, until the next run, those whose screening failed. */
async function screenJobs(store: Store, crew: Crew, briefing: Briefing): Promise<Set<string>> {
  const { meter, description } = crew;
  const controls = crew.jobs.filter((job) => job.screen).map(({ control }) => control);
  const model = crew.panel.merger ?? [...crew.drafters.values()][0];
  const setAside = new Set(controls.map(({ id }) => id));
  if (!model || controls.length === 0) return setAside;

  const batches = Array.from({ length: Math.ceil(controls.length / CONTROLS_PER_SCREENING) }, (_, index) =>
    controls.slice(index * CONTROLS_PER_SCREENING, (index + 1) * CONTROLS_PER_SCREENING),
  );
  meter.expect(batches.length);
  let excluded = 0;
  const screenBatch = async (batch: typeof controls): Promise<void> => {
    try {
      const screenings = (await screen(batch, { model, briefing })).map(({ control, ...finding }, index) => {
        const input = screeningInput(description.version, control);
        return { ...finding, control: control.id, input, by: model.name, calls: index === 0 ? 1 : 0 };
      });
      store.write(() => store.screenings.put(screenings));
      for (const { control, applies } of screenings) if (applies) setAside.delete(control);
      excluded += screenings.filter(({ applies }) => !applies).length;
      meter.finish(1);
    } catch (error) {
      if (!(error instanceof CallFailure)) throw error;
      meter.fail(1, error);
    }
  };
  await allOrHalt(batches.map(screenBatch), crew.halt);
  meter.note(
    `Screening set aside ${excluded} of ${plural(controls.length, "control")}. "reqfuse status" gives the reasons.`,
  );
  return setAside;
}
