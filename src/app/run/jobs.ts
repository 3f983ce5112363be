import { CallFailure, type Model } from "../../domain/question.js";
import { Briefing } from "../../drafting/briefing.js";
import { CHAINS } from "../../drafting/chain.js";
import { draft } from "../../drafting/draft.js";
import type { PlannedRun } from "../../drafting/runs.js";
import type { Store } from "../../store/store.js";
import type { Job } from "./agenda.js";
import { answerSaver } from "./answers.js";
import { counted, type Meter } from "./meter.js";
import { type Panel, Passes } from "./passes.js";
import type { Preparation } from "./prepare.js";
import { screenJobs } from "./screening.js";
import { allOrHalt, staggered } from "./together.js";

export interface Crew extends Preparation {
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

  const save = answerSaver(store);

  async function answer({ control, edition }: Job, run: PlannedRun): Promise<void> {
    const tally = counted(crew.drafters.get(run.model) as Model);
    const { number, parameters } = edition;
    try {
      const drafted = await draft({ control, edition: number, run, model: tally.model, chain, briefing, parameters });
      await save({ ...drafted, edition, calls: tally.calls });
      meter.finish(steps);
    } catch (error) {
      if (!(error instanceof CallFailure)) throw error;
      const failed = { run: run.id, control: control.id, outcome: "failed" as const, reason: error.message };
      // What the budget kept from being sent has not failed: it is still pending.
      if (error.kind !== "budget") await save({ answer: failed, statements: [], edition, calls: tally.calls });
      meter.fail(steps, error);
    }
  }

  async function complete(job: Job): Promise<void> {
    const answers = job.runs.map((run) => answer(job, run));
    await allOrHalt(answers, crew.halt);
    await passes.complete(job.control, job.runs.length > 0);
  }

  const passesPerControl = panel.critics.length + (panel.merger ? 1 : 0);
  meter.expect(jobs.reduce((sum, { runs }) => sum + (runs.length > 0 ? runs.length * steps + passesPerControl : 0), 0));
  await allOrHalt(staggered(jobs, complete), crew.halt);
}
