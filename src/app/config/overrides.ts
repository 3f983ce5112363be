import type { Parameters } from "../../domain/blanks.js";
import { catalogEntries } from "../../domain/catalog-entries.js";
import { unique } from "../../domain/collections.js";
import { parseInput } from "../../domain/parse-input.js";
import type { Viewpoint } from "../../domain/statement.js";
import type { ChainName } from "../../drafting/chain.js";
import { controlsSetting, placeOf, sourceOf } from "../catalogs/entries.js";
import { intoProject } from "./layout.js";
import { type Config, configSchema, entryOf, type ModelEntry } from "./schema.js";

/** Settings that override `reqfuse.yaml`, and are saved to it. Paths are relative to the current folder. */
export interface Overrides {
  system?: string[];
  /** The ids of text in the description that only looks like a secret. They add to the saved ones. */
  allowSecrets?: string[];
  /** A path, an https URL or "builtin". One that the project does not have yet is added to its catalogues. */
  controls?: string;
  select?: string[];
  /** The catalogue that an OSCAL profile draws on. */
  catalog?: string;
  /** The sheets of a workbook to read, and a table's columns by header or letter. */
  sheet?: string[];
  columns?: Record<string, string>;
  /** The same settings for the project's other catalogues. */
  otherCatalogs?: CatalogOverrides[];
  parameters?: Parameters;
  models?: (string | ModelEntry)[];
  /** Per model. */
  runs?: number;
  /** Per model, one more run at each. */
  temperatures?: number[];
  /** Per model, those that it drafts from. */
  viewpoints?: Viewpoint[];
  chain?: ChainName;
  /** A model, or "text". Null goes back to the first model. */
  merger?: string | null;
  critics?: string[];
  screen?: boolean;
  concurrency?: number;
  /** Null goes back to the default. */
  timeoutSeconds?: number | null;
  /** In US dollars. Null removes a saved budget. */
  budget?: number | null;
}

type CatalogOverrides = Pick<Overrides, "controls" | "select" | "catalog" | "sheet" | "columns">;

export function override(config: Config, given: Overrides, folder: string): Config {
  const { chain, merger, critics, screen, concurrency, timeoutSeconds, budget } = given;
  const changes = {
    system: given.system?.length ? given.system.map((path) => intoProject(folder, path)) : undefined,
    allowSecrets: given.allowSecrets && unique([...(config.allowSecrets ?? []), ...given.allowSecrets]),
    controls: [...(given.otherCatalogs ?? []), given].reduce(
      (controls, each) => controlsOf({ controls }, each, folder),
      config.controls,
    ),
    parameters: given.parameters && { ...config.parameters, ...given.parameters },
    models: modelsOf(config, given),
    ...{ chain, merger, critics, screen, concurrency, timeoutSeconds, budget },
  };
  const defined = Object.entries(changes).filter(([, value]) => value !== undefined);
  const merged = Object.entries({ ...config, ...Object.fromEntries(defined) }).filter(([, value]) => value !== null);
  return parseInput(configSchema, Object.fromEntries(merged), "The options");
}

/** The options are for the catalogue that they name, or else the last one. It moves to the end of the list. */
function controlsOf(config: Config, given: CatalogOverrides, folder: string): Config["controls"] {
  const { controls, select, catalog, sheet, columns } = given;
  if ([controls, select, catalog, sheet, columns].every((option) => option === undefined)) return config.controls;
  const saved = catalogEntries(config);
  const source = controls === undefined ? saved.at(-1)?.source : intoProject(folder, controls);
  const old = saved.findLast((entry) =>
    sheet ? placeOf(entry) === placeOf({ source, sheet }) : sourceOf(entry) === sourceOf({ source }),
  );
  const entry = {
    ...old,
    source,
    select: select ?? old?.select,
    catalog: catalog === undefined ? old?.catalog : intoProject(folder, catalog),
    sheet: sheet ?? old?.sheet,
    columns: columns ?? old?.columns,
  };
  return controlsSetting([...saved.filter((other) => other !== old), entry]);
}

/** A model that is named again keeps what the file says of it, such as its price. */
function modelsOf(
  { models: saved = [] }: Config,
  { models, runs, temperatures, viewpoints }: Overrides,
): ModelEntry[] | undefined {
  if (!models && runs === undefined && !temperatures && !viewpoints) return undefined;
  return (models ?? saved).map(entryOf).map((given) => {
    const entry = { ...saved.map(entryOf).find(({ model }) => model === given.model), ...given };
    return {
      ...entry,
      runs: runs ?? entry.runs,
      viewpoints: viewpoints ?? entry.viewpoints,
      temperatures: temperatures ?? entry.temperatures,
    };
  });
}
