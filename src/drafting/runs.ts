import { type Run, VIEWPOINTS, type Viewpoint } from "../domain/statement.js";
import type { ChainName } from "./chain.js";

/** Repeating one prompt finds little that is new, so a viewpoint is asked once. The paper's chains rest on repeats. */
const defaultRuns = (chain: ChainName): number => (chain === "viewpoints" ? 1 : 3);

export interface PlannedRun extends Run {
  temperature?: number | undefined;
  /** For a run without a viewpoint. */
  chain?: Exclude<ChainName, "viewpoints">;
}

interface Ensemble {
  name: string;
  /** Repeats of the base configuration. */
  runs?: number | undefined;
  /** Of the base configuration. Unset, the provider's default holds. */
  temperature?: number | undefined;
  /** One more run at each. */
  temperatures?: number[] | undefined;
  viewpoints?: Viewpoint[] | undefined;
}

/** A model's runs. An id spells out its configuration, so adding runs or models never renames one. */
export function runsOf(ensemble: Ensemble, chain: ChainName): PlannedRun[] {
  const { name, runs = defaultRuns(chain), temperature: base, temperatures = [], viewpoints = VIEWPOINTS } = ensemble;
  const repeats = new Map<string, number>();
  const runOf = (way: string, temperature: number | undefined): PlannedRun => {
    const configuration = [name, way, temperature === undefined ? "" : `t${temperature}`].filter(Boolean).join("/");
    const repeat = (repeats.get(configuration) ?? 0) + 1;
    repeats.set(configuration, repeat);
    return { id: `${configuration}/${repeat}`, model: name, configuration, temperature };
  };
  const settings = [...Array.from({ length: runs }, () => base), ...temperatures];
  if (chain !== "viewpoints")
    return settings.map((temperature) => ({ ...runOf(chain === "compact" ? "" : chain, temperature), chain }));
  // Two runs for gaps would read the same list, and add the same things.
  return VIEWPOINTS.filter((viewpoint) => viewpoints.includes(viewpoint)).flatMap((viewpoint) =>
    (viewpoint === "gaps" ? [base] : settings).map((temperature) => ({ ...runOf(viewpoint, temperature), viewpoint })),
  );
}
