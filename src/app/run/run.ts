import { ReqfuseError } from "../../domain/errors.js";
import type { Model } from "../../domain/question.js";
import { CHAINS } from "../../drafting/chain.js";
import { createPool, type Pool, type PoolOptions } from "../../models/pool.js";
import type { Store } from "../../store/store.js";
import { saveConfig } from "../config/file.js";
import { saveSources } from "../config/sources.js";
import { type Outcome, outcomeOf } from "../project/outcome.js";
import { workOnProject } from "../project/work-on-project.js";
import { carryOut } from "./jobs.js";
import { openPanel } from "./lineup.js";
import { Meter, type Observer } from "./meter.js";
import { type Preparation, prepare, type RunRequest } from "./prepare.js";

export interface RunOptions extends RunRequest, Observer {
  /** Stops the run. Every finished call is kept, and the same run resumes. */
  signal?: AbortSignal;
  /** Where keys are looked up. Default: `process.env`. */
  env?: PoolOptions["env"];
}

/** Drafts what is not drafted yet, and merges it. Calls that fail are listed in the outcome, and tried again next time. */
export const run = (options: RunOptions = {}): Promise<Outcome> => runWith(createPool, options);

export function runWith(makePool: (options: PoolOptions) => Pool, options: RunOptions): Promise<Outcome> {
  const { project: folder = ".", signal, env } = options;
  return workOnProject(folder, async (store) => {
    const preparation = await prepare(store, options);
    const { config, lineup, sources } = preparation;
    const { concurrency, budget, timeoutSeconds } = config.after;
    const meter = new Meter(options);
    const pool = makePool({
      ledger: store.replies,
      folder,
      concurrency,
      budget,
      timeoutSeconds,
      signal,
      env,
      onEvent: meter.onEvent,
    });
    try {
      const drafters = new Map<string, Model>();
      for (const choice of lineup.drafters) drafters.set(choice.spec.name, await pool.open(choice));
      const panel = await openPanel(pool, lineup);

      saveConfig(folder, config);
      saveSources(store, sources);
      savePlan(store, preparation);
      for (const note of preparation.notes) meter.note(note);
      await carryOut(store, { ...preparation, drafters, panel, meter, halt: () => pool.close() });
    } finally {
      await pool.close();
    }
    requireSomeReply(store, meter);
    return outcomeOf(store, folder, [...meter.failures.keys()]);
  });
}

function savePlan(store: Store, { lineup, description, config, jobs }: Preparation): void {
  store.write(() => {
    store.runs.put(lineup.runs.map(({ id, model, configuration }) => ({ id, model, configuration })));
    store.setFact("plan", {
      description: description.version,
      runs: lineup.runs.map(({ id }) => id),
      callsPerAnswer: CHAINS[lineup.chain].calls,
      redrafts: jobs.filter(({ redraft }) => redraft).map(({ edition }) => [edition.control, edition.number]),
      merger: lineup.merger?.spec.name ?? null,
      critics: lineup.critics.map(({ spec }) => spec.name),
      screen: config.after.screen ?? false,
    });
  });
}

/** A first run that reaches no model at all is a mistake in its options, not a project with failed calls. */
function requireSomeReply(store: Store, { failures }: Meter): void {
  const reasons = [...failures.values()];
  if (reasons.length === 0 || reasons.some(({ kind }) => kind !== "model")) return;
  if (store.replies.isEmpty() && store.statements.all().length === 0)
    throw new ReqfuseError([...failures.keys()].join(" "));
}
