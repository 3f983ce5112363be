import { groupBy } from "../../domain/collections.js";
import { ReqfuseError } from "../../domain/errors.js";
import { type ChainName, DEFAULT_CHAIN } from "../../drafting/chain.js";
import { type PlannedRun, runsOf } from "../../drafting/runs.js";
import type { ModelChoice, Pool } from "../../models/pool.js";
import { type ModelSpec, parseSpec } from "../../models/spec.js";
import { type Config, entryOf, type ModelEntry } from "../config/schema.js";
import type { Panel } from "./passes.js";

export interface Choice extends ModelChoice {
  spec: ModelSpec;
}

/** The models that a config names, each in its role. No other ever receives the description. */
export interface Lineup {
  chain: ChainName;
  drafters: Choice[];
  runs: PlannedRun[];
  /** Null for the text merger. */
  merger: Choice | null;
  critics: Choice[];
}

export function lineupOf({ models = [], merger, critics = [], chain = DEFAULT_CHAIN }: Config): Lineup {
  const entries = models.map(entryOf);
  const drafters = entries.map(choiceOf);
  /** A merger or critic that also drafts has the same price and context, and may be named without its endpoint. */
  const judge = (given: string | ModelEntry): Choice => {
    const entry = entryOf(given);
    const drafter = drafters.find(({ spec }, index) => [spec.name, entries[index]?.model].includes(entry.model));
    return drafter ?? choiceOf(entry);
  };
  const runs = entries.flatMap((entry) => runsOf({ ...entry, name: parseSpec(entry.model).name }, chain));
  const lineup = {
    chain,
    drafters,
    runs,
    merger: merger === "text" ? null : merger ? judge(merger) : (drafters[0] ?? null),
    critics: critics.map(judge),
  };
  const twice = [
    ...groupBy(drafters, ({ spec }) => spec.name),
    ...groupBy(lineup.critics, ({ spec }) => spec.name),
  ].find(([, same]) => same.length > 1);
  if (twice) throw new ReqfuseError(`${twice[0]} is named twice. Name it once; --runs sets how often it drafts.`);
  return lineup;
}

const choiceOf = ({ model, ...settings }: ModelEntry): Choice => ({ ...settings, spec: parseSpec(model) });

export async function openPanel(pool: Pool, { merger, critics }: Lineup): Promise<Panel> {
  return {
    merger: merger && (await pool.open(merger)),
    critics: await Promise.all(critics.map((critic) => pool.open(critic))),
  };
}
