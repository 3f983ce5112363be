import type { Access } from "../../domain/access.js";
import { groupBy, sumOf, unique } from "../../domain/collections.js";
import type { Description } from "../../domain/description.js";
import type { Usage } from "../../domain/question.js";
import { Briefing } from "../../drafting/briefing.js";
import { contextTokensOf, costOf } from "../../models/prices.js";
import { hostOf } from "../../models/spec.js";
import type { Store } from "../../store/store.js";
import { expectedTranscripts, type FigureDue, TYPICAL_READING } from "../description/transcription.js";
import { loadState } from "../project/load-state.js";
import { lookAtProject } from "../project/work-on-project.js";
import { callsOf } from "./calls.js";
import { type Preparation, prepare, type RunRequest } from "./prepare.js";
import { type ChosenModel, modelsIn } from "./roles.js";
import { callsIn, controlsOf, type Step, stepsDue } from "./steps.js";
import { type Ensemble, typicalCandidates, typicalTokens } from "./typical-tokens.js";

interface ModelEstimate {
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
  /** The figures and scanned pages that a model will be shown. Each is one of the pending calls. */
  images: number;
  /** Whether a model will read a change to the description. Not every pending call is made if it adds nothing. */
  readsChange: boolean;
  /** The controls to draft. */
  controls: number;
  /** The runs that will draft them. */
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

/** What `run` would do with these options. It needs no key, calls no model and writes nothing. */
export const estimate = (request: RunRequest = {}): Promise<Estimate> =>
  lookAtProject(request.project ?? ".", async (store) => {
    const preparation = await prepare(store, request, { dryRun: true });
    const { figures } = preparation;
    const notes = preparation.stage(expectedTranscripts(figures));
    return { ...estimateStaged(store, preparation, figures), notes };
  });

/** Of a run whose plan is in the store. */
export function estimateStaged(
  store: Store,
  preparation: Preparation,
  figures: FigureDue[] = [],
): Omit<Estimate, "notes"> {
  const { roles, config, access, refused } = preparation;
  const steps = stepsDue(store, loadState(store));
  const size = {
    runs: roles.runs.length,
    models: roles.drafters.length,
    descriptionTokens: new Briefing(store.description() as Description).tokens,
  };
  const chosen = modelsIn(roles);
  const readings = figures.map(({ readers }) => ({ kind: "transcribe" as const, model: readers[0].spec.name }));
  const models = Array.from(
    groupBy([...readings, ...steps], ({ model }) => chosen.find(({ spec }) => spec.name === model) as ChosenModel),
    ([model, own]) => estimateModel(model, own, size),
  );
  const sum = (key: "inputTokens" | "outputTokens" | "dollars"): number => sumOf(models, (model) => model[key] ?? 0);
  const drafts = steps.filter((step) => "run" in step);
  const dollars = models.some((model) => model.dollars === null) ? null : sum("dollars");
  return {
    calls: { ...callsOf(store, steps).calls, pending: callsIn(steps) + figures.length },
    images: figures.length,
    inputTokens: sum("inputTokens"),
    outputTokens: sum("outputTokens"),
    dollars,
    readsChange: steps.some(({ kind }) => kind === "assess"),
    controls: unique(drafts.flatMap(controlsOf)).length,
    runs: unique(drafts.map(({ run }) => run)).length,
    candidates: typicalCandidates(steps, size),
    models,
    access,
    needsConsent: refused,
    budgetWarning: budgetWarning(dollars, config.after.budget),
  };
}

function budgetWarning(dollars: number | null, budget: number | undefined): string | null {
  if (budget === undefined || (dollars !== null && dollars <= budget)) return null;
  if (dollars === null)
    return "A model's price is unknown, so the budget cannot be enforced. Give it a price, or set no budget.";
  const estimated = dollars < 1 ? dollars.toPrecision(2) : dollars.toFixed(2);
  return `The estimate of $${estimated} is above the budget of $${budget}, so the run will probably stop incomplete.`;
}

function estimateModel(
  { spec, price, contextTokens }: ChosenModel,
  steps: (Step | { kind: "transcribe" })[],
  size: Ensemble & { descriptionTokens: number },
): ModelEstimate {
  const prefix = Math.min(size.descriptionTokens, contextTokens ?? contextTokensOf(spec) ?? Infinity);
  const usages = steps.map((step) => {
    if (step.kind === "transcribe") return TYPICAL_READING;
    const { input, output } = typicalTokens(step, size);
    const inputTokens = Math.round(prefix + input);
    return { calls: step.calls, inputTokens, cachedTokens: 0, outputTokens: Math.round(output / step.calls) };
  });
  const total = (of: (usage: Usage) => number): number => sumOf(usages, (usage) => usage.calls * of(usage));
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
}
