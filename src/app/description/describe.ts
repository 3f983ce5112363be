import type { Image } from "../../documents/images.js";
import type { Figure, Passage, Secret, Transcript } from "../../domain/description.js";
import { ReqfuseError } from "../../domain/errors.js";
import type { Drawing, SystemModel } from "../../domain/system-model.js";
import { readConfig } from "../config/file.js";
import { fromProject } from "../config/layout.js";
import { override } from "../config/overrides.js";
import { type ConsentOptions, requireConsent } from "../consent/consent.js";
import { lookAtProject } from "../project/work-on-project.js";
import { drawnIn } from "./drawings.js";
import { readSystem } from "./read-system.js";
import { secretsOf } from "./secrets.js";

export interface DescribeOptions extends ConsentOptions {
  /** Files or folders, from the current folder. Default: the project's description. */
  system?: string[];
  /** The project whose transcripts and corrections apply. Default: the current folder. */
  project?: string;
}

export interface DescriptionPreview {
  title: string;
  /** Exactly what models get, in order. */
  passages: Passage[];
  /** Everything that they do not get, each as a sentence. */
  omissions: string[];
  figures: (Figure & Pick<Transcript, "reading" | "correction">)[];
  drawings: Drawing[];
  /** The drawings as one system model. */
  drawn: SystemModel;
  /** The real path of every file that is read. */
  files: string[];
  /** These would stop a run. */
  secrets: Secret[];
}

async function configFor(options: DescribeOptions) {
  const { project = ".", system: given } = options;
  const { system = [], ...config } = override(await readConfig(project), { system: given }, project);
  if (system.length === 0) throw new ReqfuseError("There is no description to show.", { setting: "system" });
  // Someone else's reqfuse.yaml may name any file.
  if (!given?.length) await requireConsent({ system }, options);
  return { folder: project, system, config };
}

/** A description as models would get it, and what is left out. It sends and writes nothing. */
export async function describe(options: DescribeOptions = {}): Promise<DescriptionPreview> {
  const { folder, system, config } = await configFor(options);
  return lookAtProject(folder, async (store) => {
    const description = await readSystem(folder, system, store);
    const { title, passages, omissions = [], figures = [], drawings = [], files = [] } = description;
    const transcribed = figures.map((figure) => {
      const { reading, correction } = store.transcripts.get(figure.id) ?? {};
      return { ...figure, reading, correction };
    });
    return {
      title,
      passages,
      omissions,
      figures: transcribed,
      drawings,
      drawn: drawnIn(description),
      files,
      secrets: secretsOf(description, config),
    };
  });
}

/** Reads the files once, and gives the function that finds a figure's image, as a model is shown it. */
export async function figureImages(options: DescribeOptions) {
  const { folder, system } = await configFor(options);
  const { readWithImages } = await import("../../documents/read-description.js");
  const { images } = await readWithImages(system.map((path) => fromProject(folder, path)));
  return async (figure: string): Promise<Image> => {
    const image = images.get(figure);
    if (!image)
      throw new ReqfuseError(`The description's files no longer have the figure ${figure}.`, { code: "not-found" });
    return image.load();
  };
}
