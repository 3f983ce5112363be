import type { Run } from "../domain/statement.js";
import { type ChainName, DEFAULT_CHAIN } from "./chain.js";

export const DEFAULT_RUNS = 3;

export interface PlannedRun extends Run {
  temperature?: number | undefined;
}

interface Ensemble {
  name: string;
  /** Repeats of the base configuration. */
  runs?: number | undefined;
  /** Of the base configuration. Unset, the provider's default holds. */
  temperature?: number | undefined;
  /** One more run at each. */
  temperatures?: number[] | undefined;
}

/** A model's runs. An id spells out its configuration, so adding runs or models never renames one. */
export function runsOf(ensemble: Ensemble, chain: ChainName): PlannedRun[] {
  const { name, runs = DEFAULT_RUNS, temperature: base, temperatures = [] } = ensemble;
  const repeats = new Map<string, number>();
  return [...Array.from({ length: runs }, () => base), ...temperatures].map((temperature) => {
    const configuration = [
      name,
      chain === DEFAULT_CHAIN ? "" : chain,
      temperature === undefined ? "" : `t${temperature}`,
    ]
      .filter(Boolean)
      .join("/");
    const repeat = (repeats.get(configuration) ?? 0) + 1;
    repeats.set(configuration, repeat);
    return { id: `${configuration}/${repeat}`, model: name, configuration, temperature };
  });
}
