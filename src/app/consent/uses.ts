import { catalogEntries } from "../../domain/catalog-entries.js";
import { ReqfuseError } from "../../domain/errors.js";
import { type ModelSpec, parseSpec } from "../../models/spec.js";
import { type Overrides, override } from "../config/overrides.js";
import { type Config, entryOf } from "../config/schema.js";
import type { Uses } from "./wanted.js";

export const filesOf = ({ system, controls, weights }: Config): Uses => ({
  system,
  catalogues: catalogEntries({ controls }).flatMap(({ source, catalog }) => [source, catalog]),
  weights,
});

/** The files and models that these settings spell out. */
export const usesOf = (config: Config): Uses => ({
  ...filesOf(config),
  models: [config.models, config.merger, config.critics]
    .flat()
    .flatMap((entry) => (entry ? specIn(entryOf(entry).model) : [])),
});

/** What a command's own options name, apart from anything in `reqfuse.yaml`. */
export const namedIn = (options: Overrides, folder: string): Uses => usesOf(override({}, options, folder));

/** "text", or a drafter's name without its endpoint, spells out no host. */
function specIn(text: string): ModelSpec[] {
  try {
    return [parseSpec(text)];
  } catch (error) {
    if (error instanceof ReqfuseError) return [];
    throw error;
  }
}
