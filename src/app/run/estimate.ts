import type { Control } from "../../domain/catalog.js";
import { roughTokens, type Usage } from "../../domain/question.js";
import { passName } from "../../domain/records.js";
import { Briefing } from "../../drafting/briefing.js";
import { CHAINS } from "../../drafting/chain.js";
import { CONTROLS_PER_SCREENING } from "../../drafting/screen.js";
import { passInput } from "../../merging/placement.js";
import { contextTokensOf, costOf } from "../../models/prices.js";
import { hostOf } from "../../models/spec.js";
import type { Store } from "../../store/store.js";
import { callsOf } from "../project/calls.js";
import { loadState } from "../project/load-state.js";
import { Regrouper } from "../project/regroup.js";
import { lookAtProject } from "../project/work-on-project.js";
import type { Choice } from "./lineup.js";
import { prepare, type RunRequest } from "./prepare.js";

export interface ModelEstimate {
  model: string;
  /** Who will receive the description. */
  host: string;
  calls: number;
  inputTokens: number;
  outputTokens: number;
  /** With no cache hits. Null when the price is unknown. */
  dollars: number | null;
}

export interface Estimate extends Omit<ModelEstimate, "model" | "host" | "calls"> {
  calls: { done: number; failed: number; pending: number };
  /** The controls to draft. */
  controls: number;
  runs: number;
  /** A rough count of the candidates that those controls will have. */
  candidates: number;
  models: ModelEstimate[];
  notes: string[];
}

// Round figures. One large model wrote 2 statements an answer for a narrow catalogue, and 9 for a broad one.
const TYPICAL = {
  instructionTokens: 700,
  statements: 5,
  tokensPerStatement: 140,
  statementTextTokens: 40,
  tokensPerVerdict: 60,
};

/** What `run` would do with these options. It needs no key, calls no model and writes nothing. */
export const estimate = (request: RunRequest = {}): Promise<Estimate> =>
  lookAtProject(request.project ?? ".", (store) => estimateOver(store, request));

async function estimateOver(store: Store, request: RunRequest): Promise<Estimate> {
  const { jobs, lineup, description, notes } = await prepare(store, request);
  const briefing = new Briefing(description);
  const usages = new Map<Choice, (Usage & { calls: number })[]>();
  const add = (choice: Choice, control: Control, { calls = 1, input = 0, output = 0 }): void => {
    const context = choice.contextTokens ?? contextTokensOf(choice.spec);
    const prefix = Math.min(briefing.tokens, context ?? Infinity);
    const inputTokens = prefix + TYPICAL.instructionTokens + roughTokens(control.text) + input;
    const list = usages.get(choice) ?? [];
    list.push({ calls, inputTokens, cachedTokens: 0, outputTokens: Math.round(output / calls) });
    usages.set(choice, list);
  };

  // A further run mostly repeats the others, and less so if it is another model's.
  const statements = TYPICAL.statements * lineup.runs.length;
  const candidates = Math.round(TYPICAL.statements * lineup.runs.length ** 0.2 * Math.sqrt(lineup.drafters.length));
  const regrouper = new Regrouper(store);
  for (const { control, runs } of jobs) {
    for (const run of runs) {
      const drafter = lineup.drafters.find(({ spec }) => spec.name === run.model);
      const output = (TYPICAL.statements + 1) * TYPICAL.tokensPerStatement;
      if (drafter) add(drafter, control, { calls: CHAINS[lineup.chain].calls, output });
    }
    const drafts = runs.length > 0 ? "new" : passInput(regrouper.slice(control.id));
    const passed = store.passes.of(control.id).filter(({ failure }) => failure === undefined);
    const { merger, critics } = lineup;
    const toMerge =
      merger && !passed.some(({ name, input }) => name === passName("merge", merger.spec.name) && input === drafts);
    if (drafts === undefined) continue;
    const [wordings, verdicts] = [candidates * TYPICAL.statementTextTokens, candidates * TYPICAL.tokensPerVerdict];
    if (toMerge) add(merger, control, { input: statements * TYPICAL.statementTextTokens, output: wordings + verdicts });
    for (const critic of critics) {
      const judged = passed.some(({ name }) => name === passName("critique", critic.spec.name));
      if (toMerge || runs.length > 0 || !judged) add(critic, control, { input: wordings, output: verdicts });
    }
  }
  const screened = jobs.filter(({ screen }) => screen);
  const screener = lineup.merger ?? lineup.drafters[0];
  screened.forEach(({ control }, index) => {
    const input = CONTROLS_PER_SCREENING * roughTokens(control.text);
    if (screener && index % CONTROLS_PER_SCREENING === 0)
      add(screener, control, { input, output: CONTROLS_PER_SCREENING * TYPICAL.tokensPerVerdict });
  });

  const models = Array.from(usages, ([{ spec, price }, list]): ModelEstimate => {
    const total = (of: (usage: Usage) => number): number =>
      list.reduce((sum, usage) => sum + usage.calls * of(usage), 0);
    // Priced a call at a time, since some rates rise with the length of the prompt.
    const dollars = total((usage) => costOf(spec, usage, price) ?? Number.NaN);
    return {
      model: spec.name,
      host: hostOf(spec),
      calls: total(() => 1),
      inputTokens: total(({ inputTokens }) => inputTokens),
      outputTokens: total(({ outputTokens }) => outputTokens),
      dollars: Number.isNaN(dollars) ? null : dollars,
    };
  });
  const sum = (key: "calls" | "inputTokens" | "outputTokens" | "dollars"): number =>
    models.reduce((total, model) => total + (model[key] ?? 0), 0);
  const controls = jobs.filter(({ runs }) => runs.length > 0).length;
  return {
    calls: { ...callsOf(store, loadState(store), store.passes.all()).calls, pending: sum("calls") },
    inputTokens: sum("inputTokens"),
    outputTokens: sum("outputTokens"),
    dollars: models.some(({ dollars }) => dollars === null) ? null : sum("dollars"),
    controls,
    runs: lineup.runs.length,
    candidates: controls * candidates,
    models,
    notes,
  };
}
