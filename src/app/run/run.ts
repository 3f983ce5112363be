import type { Description } from "../../domain/description.js";
import { ReqfuseError } from "../../domain/errors.js";
import { Briefing } from "../../drafting/briefing.js";
import { createPool, type Pool, type PoolOptions } from "../../models/pool.js";
import type { Store } from "../../store/store.js";
import { hasConfig, saveConfig } from "../config/file.js";
import { transcribeFigures } from "../description/transcription.js";
import { loadState } from "../project/load-state.js";
import { type Outcome, outcomeOf } from "../project/outcome.js";
import { workOnProject } from "../project/work-on-project.js";
import { estimateStaged } from "./estimate.js";
import { carryOut } from "./execute.js";
import { stageRealTemperature } from "./model-runs.js";
import { prepare, type RunRequest } from "./prepare.js";
import { type Observer, ProgressTracker } from "./progress.js";
import { modelsIn, openModels } from "./roles.js";
import { callsIn, stepsDue } from "./steps.js";

export interface RunOptions extends RunRequest, Observer {
  /** Stops the run. Every finished call is kept, and the same run resumes. */
  signal?: AbortSignal;
}

/** Drafts what is not drafted yet, and merges it. Calls that fail are listed in the outcome, and tried again next time. */
export const run = (options: RunOptions = {}): Promise<Outcome> => runWith(createPool, options);

export function runWith(makePool: (options: PoolOptions) => Pool, options: RunOptions): Promise<Outcome> {
  const { project: folder = ".", signal, env } = options;
  return workOnProject(folder, async (store) => {
    const preparation = await prepare(store, options);
    const { config, roles, figures, stage } = preparation;
    const { concurrency, budget, timeoutSeconds } = config.after;
    const progress = new ProgressTracker(options);
    // A first run keeps its settings whatever happens next. A later one replaces them only once its models have opened.
    const isFirst = !hasConfig(folder);
    if (isFirst) saveConfig(folder, config);
    const pool = makePool({
      ledger: store.replies,
      folder,
      concurrency,
      budget,
      timeoutSeconds,
      signal,
      env,
      onEvent(event) {
        progress.onEvent(event);
        if (event.type === "reply") stageRealTemperature(store, roles.runs, event.reply);
      },
    });
    try {
      const model = await openModels(pool, modelsIn(roles));
      if (!isFirst) saveConfig(folder, config);
      options.onAccess?.(preparation.access);
      const context = { store, model, progress, halt: () => pool.close() };
      const transcripts = await transcribeFigures(figures, { ...context, folder, system: config.after.system ?? [] });
      for (const note of await store.write(() => stage(transcripts))) progress.note(note);
      const warning = budget !== undefined && estimateStaged(store, preparation).budgetWarning;
      if (warning) progress.note(warning);
      await carryOut({ ...context, briefing: new Briefing(store.description() as Description) }, roles.runs);
    } finally {
      await pool.close();
    }
    if (progress.failures.size > 0) progress.leave(callsIn(stepsDue(store, loadState(store))));
    requireSomeReply(store, progress);
    return outcomeOf(store, folder, [...progress.failures.keys()], options);
  });
}

/** A first run that reaches no model at all is a mistake in its options, not a project with failed calls. */
function requireSomeReply(store: Store, { failures }: ProgressTracker): void {
  const reasons = [...failures.values()];
  if (reasons.length === 0 || reasons.some(({ kind }) => kind !== "model")) return;
  if (store.replies.spending().replies === 0 && store.statements.all().length === 0)
    throw new ReqfuseError([...failures.keys()].join(" "));
}
