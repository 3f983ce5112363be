import type { Access } from "../../domain/access.js";
import { groupBy, unique } from "../../domain/collections.js";
import { roughTokens, type Usage } from "../../domain/question.js";
import { Briefing } from "../../drafting/briefing.js";
import { contextTokensOf, costOf } from "../../models/prices.js";
import { hostOf } from "../../models/spec.js";
import type { Store } from "../../store/store.js";
import { loadState } from "../project/load-state.js";
import { lookAtProject } from "../project/work-on-project.js";
import { callsOf } from "./calls.js";
import { type Preparation, prepare, type RunRequest } from "./prepare.js";
import { type ChosenModel, modelsIn } from "./roles.js";
import { callsIn, type Step, stepsDue } from "./steps.js";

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
  /** Every file that would be read, and every host that would be contacted. */
  access: Access[];
  /** Those of them that the run would need `trust` for. */
  needsConsent: Access[];
  /** Set when the budget would not let the run finish. */
  budgetWarning: string | null;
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
  lookAtProject(request.project ?? ".", async (store) => {
    const preparation = await prepare(store, request, { dryRun: true });
    const notes = preparation.stage();
    return { ...estimateStaged(store, preparation), notes };
  });

/** Of a run whose plan is in the store. */
export function estimateStaged(store: Store, preparation: Preparation): Omit<Estimate, "notes"> {
  const { roles, description, config, access, refused } = preparation;
  const steps = stepsDue(store, loadState(store));
  // A further run mostly repeats the others, and less so if it is another model's.
  const size = {
    statements: TYPICAL.statements * roles.runs.length,
    candidates: Math.round(TYPICAL.statements * roles.runs.length ** 0.2 * Math.sqrt(roles.drafters.length)),
    descriptionTokens: new Briefing(description).tokens,
  };
  const chosen = modelsIn(roles);
  const models = Array.from(
    groupBy(steps, ({ model }) => chosen.find(({ spec }) => spec.name === model) as ChosenModel),
    ([model, own]) => estimateModel(model, own, size),
  );
  const sum = (key: "inputTokens" | "outputTokens" | "dollars"): number =>
    models.reduce((total, model) => total + (model[key] ?? 0), 0);
  const controls = unique(steps.flatMap((step) => (step.kind === "draft" ? step.control : []))).length;
  const dollars = models.some((model) => model.dollars === null) ? null : sum("dollars");
  return {
    calls: { ...callsOf(store, steps).calls, pending: callsIn(steps) },
    inputTokens: sum("inputTokens"),
    outputTokens: sum("outputTokens"),
    dollars,
    controls,
    runs: roles.runs.length,
    candidates: controls * size.candidates,
    models,
    access,
    needsConsent: refused,
    budgetWarning: budgetWarning(dollars, config.after.budget),
  };
}

function budgetWarning(dollars: number | null, budget: number | undefined): string | null {
  if (budget === undefined || (dollars !== null && dollars <= budget)) return null;
  if (dollars === null)
    return "A model's price is unknown, so the budget cannot be kept. Give it a price, or set no budget.";
  const estimated = dollars < 1 ? dollars.toPrecision(2) : dollars.toFixed(2);
  return `The estimate of $${estimated} is above the budget of $${budget}, so the run will probably stop incomplete.`;
}

/** Of the description, and of a typical control. */
interface Size {
  descriptionTokens: number;
  statements: number;
  candidates: number;
}

function estimateModel({ spec, price, contextTokens }: ChosenModel, steps: Step[], size: Size): ModelEstimate {
  const prefix = Math.min(size.descriptionTokens, contextTokens ?? contextTokensOf(spec) ?? Infinity);
  const usages = steps.map((step) => {
    const { input, output } = tokensOf(step, size);
    const inputTokens = prefix + TYPICAL.instructionTokens + input;
    return { calls: step.calls, inputTokens, cachedTokens: 0, outputTokens: Math.round(output / step.calls) };
  });
  const total = (of: (usage: Usage) => number): number =>
    usages.reduce((sum, usage) => sum + usage.calls * of(usage), 0);
  // Priced a call at a time, since some rates rise with the length of the prompt.
  const dollars = total((usage) => costOf(spec, usage, price) ?? Number.NaN);
  return {
    model: spec.name,
    host: hostOf(spec),
    calls: callsIn(steps),
    inputTokens: total(({ inputTokens }) => inputTokens),
    outputTokens: total(({ outputTokens }) => outputTokens),
    dollars: Number.isNaN(dollars) ? null : dollars,
  };
}

/** What each call of a step is sent beyond the description and the instructions, and what its calls return in all. */
function tokensOf(step: Step, { statements, candidates }: Size): { input: number; output: number } {
  const controls = step.kind === "screen" ? step.controls : [step.control];
  const texts = controls.reduce((sum, { text }) => sum + roughTokens(text), 0);
  const [wordings, verdicts] = [candidates * TYPICAL.statementTextTokens, candidates * TYPICAL.tokensPerVerdict];
  switch (step.kind) {
    case "screen":
      return { input: texts, output: controls.length * TYPICAL.tokensPerVerdict };
    case "draft":
      return { input: texts, output: (TYPICAL.statements + 1) * TYPICAL.tokensPerStatement };
    case "merge":
      return { input: texts + statements * TYPICAL.statementTextTokens, output: wordings + verdicts };
    case "critique":
      return { input: texts + wordings, output: verdicts };
  }
}
