import type { Store } from "../../store/store.js";
import type { ConsentOptions } from "../consent/consent.js";
import { Project } from "./project.js";
import type { ProjectStatus } from "./status.js";

/** The project's status after `run` or `import`. */
export interface Outcome extends ProjectStatus {
  /** Why part of this command's work was not done, each reason once. Empty when all of it was. */
  problems: string[];
}

export async function outcomeOf(
  store: Store,
  folder: string,
  problems: string[],
  { consent }: ConsentOptions,
): Promise<Outcome> {
  const project = await Project.over(store, folder, { consent });
  await project.save();
  return { ...project.status(), problems };
}
