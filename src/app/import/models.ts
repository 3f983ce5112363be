import type { Model } from "../../domain/question.js";
import { Briefing } from "../../drafting/briefing.js";
import type { Store } from "../../store/store.js";
import type { Config } from "../config/schema.js";
import { ALL_CONTROLS, mergesAcrossControls } from "../merge/scope.js";
import { allOrHalt } from "../run/concurrency.js";
import { passSteps } from "../run/pass-steps.js";
import { ProgressTracker } from "../run/progress.js";
import { type ChosenModel, modelsIn, openModels, rolesOf } from "../run/roles.js";
import type { ImportOptions } from "./import.js";

export interface ImportModels {
  extractor?: Model;
  /** Runs the merger and the critics, if any, and returns the reasons for their failures. */
  judge(): Promise<string[]>;
}

/**
 * The models that an import's options name. A drafting model is used only to look up the endpoint of a model with the
 * same name.
 */
export function importRoles({ models }: Config, { merger, critics = [], extractor }: ImportOptions) {
  const judges = { ...rolesOf({ models, merger: merger ?? "text", critics }), drafters: [] };
  const reader = (extractor && rolesOf({ models, merger: extractor }).merger) || undefined;
  const all: ChosenModel[] = [...modelsIn(judges), ...(reader ? [reader] : [])];
  return { judges, extractor: reader, all };
}

/** Opens the models before `work` stores anything, so that a wrong name or a missing key changes nothing. */
export async function withModels<Result>(
  store: Store,
  { config, options }: { config: Config; options: ImportOptions },
  work: (models: ImportModels) => Promise<Result>,
): Promise<Result> {
  const { judges, extractor, all } = importRoles(config, options);
  if (all.length === 0) return work({ judge: async () => [] });

  const [{ createPool }, { Passes }] = await Promise.all([
    import("../../models/pool.js"),
    import("../merge/passes.js"),
  ]);
  const { signal, env, concurrency = config.concurrency, budget = config.budget } = options;
  const progress = new ProgressTracker(options);
  const pool = createPool({
    ledger: store.replies,
    folder: options.project,
    concurrency,
    budget: budget ?? undefined,
    timeoutSeconds: config.timeoutSeconds,
    signal,
    env,
    onEvent: progress.onEvent,
  });
  try {
    const model = await openModels(pool, all);
    const names = { merger: judges.merger?.spec.name ?? null, critics: judges.critics.map(({ spec }) => spec.name) };
    async function judge(): Promise<string[]> {
      if (modelsIn(judges).length === 0) return [];
      const briefing = new Briefing(store.description() ?? { title: "", passages: [] });
      const halt = () => pool.close();
      const passes = new Passes({ store, model, briefing, progress, halt }, names.merger);
      const merges = (mergesAcrossControls(store) ? [ALL_CONTROLS] : store.controls.all()).map((control) => {
        const steps = passSteps(store, names, control);
        progress.expect(steps.length);
        return passes.carryOut(control, steps);
      });
      await allOrHalt(merges, halt);
      return [...progress.failures.keys()];
    }
    return await work({ extractor: extractor && model(extractor.spec.name), judge });
  } finally {
    await pool.close();
  }
}
