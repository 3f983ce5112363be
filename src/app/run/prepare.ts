import type { Transcript } from "../../domain/description.js";
import { ReqfuseError } from "../../domain/errors.js";
import type { StoredDescription } from "../../domain/records.js";
import type { Environment } from "../../models/transport.js";
import type { Store } from "../../store/store.js";
import { controlsSetting } from "../catalogs/entries.js";
import { readConfig } from "../config/file.js";
import { type Overrides, override } from "../config/overrides.js";
import { type Config, entryOf } from "../config/schema.js";
import { readSources, stageSources } from "../config/sources.js";
import { type Clearance, type ConsentOptions, readWithConsent } from "../consent/consent.js";
import { filesOf, namedIn } from "../consent/uses.js";
import { requireNoSecrets } from "../description/secrets.js";
import { type FigureDue, figuresDue, stageTranscripts } from "../description/transcription.js";
import { type GapsFocus, stageGapsRun } from "./gaps.js";
import { stagePlan } from "./plan.js";
import { type ModelRoles, modelsIn, rolesOf } from "./roles.js";

export interface RunRequest extends Overrides, ConsentOptions {
  /** The project's folder. Default: the current one. */
  project?: string;
  /** Redraft all that was drafted on an earlier description or without its figures, in place of reading the change. */
  redraft?: boolean;
  /** Asks only for what the queue and the requirements lack: everywhere, or for a control, element or threat. */
  gaps?: boolean | GapsFocus;
  /** Where keys and endpoints are looked up. Default: `process.env`. */
  env?: Environment;
  /** The project's catalogue, by its short name or its source, of which `controls` is a new version. */
  updates?: string;
}

export interface Preparation extends Clearance {
  config: { before: Config; after: Config };
  /** To be read before the plan is made, since what they say is part of the description. */
  figures: FigureDue[];
  roles: ModelRoles;
  /** Puts the sources and the plan in the store. Returns what has changed since the last run, and what follows from it. */
  stage(transcripts: Transcript[]): string[];
}

const FEW_RUNS = 3;

function droppedModels(before: Config, after: Config): string[] {
  const names = (config: Config): string[] =>
    (config.models ?? []).map((entry) => entryOf(entry).model.replace(/@\w+:\/\/.*/, ""));
  const dropped = names(before).filter((name) => !names(after).includes(name));
  return dropped.map(
    (name) =>
      `${name} is no longer listed, so it and its settings are removed from reqfuse.yaml. Its votes on a control stay until the control is redrafted.`,
  );
}

/** Reads and checks all that a run needs. Writes nothing and calls no model. */
export async function prepare(store: Store, request: RunRequest, { dryRun = false } = {}): Promise<Preparation> {
  const { project: folder = "." } = request;
  const before = await readConfig(folder);
  const after = override(before, request, folder);
  if (!after.system?.length) throw new ReqfuseError("There is no system description.", { setting: "system" });
  const roles = rolesOf({ chain: store.fact("defaultChain"), ...after });

  const notes = droppedModels(before, after);
  if (!after.controls && !store.controls.all().some(({ text }) => text)) {
    // A chain makes calls for each control and run, so it starts with a few.
    const starts = roles.chain !== "viewpoints";
    after.controls = { source: "builtin", select: starts ? ["starter"] : undefined };
    notes.push(`No catalogue is named, so ${starts ? "the starter set of " : ""}the built-in one is used.`);
  }
  const uses = { ...filesOf(after), models: modelsIn(roles).map(({ spec }) => spec) };
  const command = { ...request, named: namedIn(request, folder), dryRun };
  const { sources, ...clearance } = await readWithConsent(uses, command, () =>
    readSources(store, folder, after, request),
  );
  after.controls = controlsSetting(sources.entries);
  const { description } = sources;
  if (!description || roles.runs.length === 0) {
    throw new ReqfuseError("There is no model to draft with.", { setting: "models" });
  }
  requireNoSecrets(description, after);
  const figures = description.defersFigures && !request.redraft ? [] : figuresDue(store, description, roles.drafters);
  // What is left out of the description is known only once its figures have been read.
  notes.push(...sources.notes.filter((note) => !description.omissions?.includes(note)));
  if (description.defersFigures && !request.redraft && description.figures) {
    notes.push(
      "This project was drafted before reqfuse could read figures. They will be read after the next edit or redraft.",
    );
  }
  if (roles.runs.length < FEW_RUNS) {
    notes.push(
      `With fewer than ${FEW_RUNS} runs in total, the ranking is unreliable and many requirements are missed. Add runs or models when you can.`,
    );
  }

  const { parameters = {}, screen = false } = after;
  function stage(transcripts: Transcript[]): string[] {
    const read = stageTranscripts(store, sources.description as StoredDescription, transcripts);
    stageSources(store, { ...sources, description: read });
    const told = [...(read.omissions ?? []), ...notes];
    const openScope =
      roles.chain === "viewpoints" &&
      sources.entries.length > 0 &&
      sources.entries.every(({ source = "builtin", select }) => source === "builtin" && !select);
    const planned = stagePlan(store, { roles, parameters, screen, openScope, redraftAll: request.redraft ?? false });
    if (!request.gaps) return [...told, ...planned];
    stageGapsRun(store, roles, request.gaps === true ? {} : request.gaps);
    return told;
  }
  return { ...clearance, config: { before, after }, figures, roles, stage };
}
