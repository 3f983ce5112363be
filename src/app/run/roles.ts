import { groupBy, unique } from "../../domain/collections.js";
import { ReqfuseError } from "../../domain/errors.js";
import type { Model } from "../../domain/question.js";
import { type ChainName, DEFAULT_CHAIN } from "../../drafting/chain.js";
import { type PlannedRun, runsOf } from "../../drafting/runs.js";
import type { ModelChoice, Pool } from "../../models/pool.js";
import { allowedModel, type ModelSpec, parseSpec } from "../../models/spec.js";
import { type Config, entryOf, type ModelEntry } from "../config/schema.js";

export interface ChosenModel extends ModelChoice {
  spec: ModelSpec;
}

/** The models that a config names, each in its role. No other ever receives the description. */
export interface ModelRoles {
  chain: ChainName;
  drafters: ChosenModel[];
  runs: PlannedRun[];
  /** Null for the text merger. */
  merger: ChosenModel | null;
  critics: ChosenModel[];
}

export function rolesOf({ models = [], merger, critics = [], chain = DEFAULT_CHAIN }: Config): ModelRoles {
  const entries = models.map(entryOf);
  const drafters = entries.map(choiceOf);
  /** A merger or critic that also drafts has the same price and context, and may be named without its endpoint. */
  const judge = (given: string | ModelEntry): ChosenModel => {
    const entry = entryOf(given);
    const drafter = drafters.find(({ spec }, index) => [spec.name, entries[index]?.model].includes(entry.model));
    return drafter ?? choiceOf(entry);
  };
  const runs = entries.flatMap((entry) => runsOf({ ...entry, name: parseSpec(entry.model).name }, chain));
  const roles = {
    chain,
    drafters,
    runs,
    merger: merger === "text" ? null : merger ? judge(merger) : (drafters[0] ?? null),
    critics: critics.map(judge),
  };
  const twice = [
    ...groupBy(drafters, ({ spec }) => spec.name),
    ...groupBy(roles.critics, ({ spec }) => spec.name),
  ].find(([, same]) => same.length > 1);
  if (twice) throw new ReqfuseError(`${twice[0]} is named twice. Name it once, and set its number of runs.`);
  return roles;
}

/** On a server, a user's own price would get round the budget. */
function choiceOf(entry: ModelEntry): ChosenModel {
  const { model: _, ...settings } = allowedModel(entry.model) ?? entry;
  return { ...settings, spec: parseSpec(entry.model) };
}

export const modelsIn = ({ drafters, merger, critics }: ModelRoles): ChosenModel[] =>
  unique([...drafters, merger ?? [], ...critics].flat());

/** Opens each model once, and returns the function that finds one by its name. */
export async function openModels(pool: Pool, chosen: ChosenModel[]): Promise<(name: string) => Model> {
  const models = new Map<string, Model>();
  for (const choice of chosen) if (!models.has(choice.spec.name)) models.set(choice.spec.name, await pool.open(choice));
  return (name) => models.get(name) as Model;
}
