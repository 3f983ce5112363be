import type { Store } from "../../store/store.js";
import { Project } from "./project.js";
import type { ProjectStatus } from "./status.js";

/** The project's status after `run` or `import`. */
export interface Outcome extends ProjectStatus {
  /** Why part of this command's work was not done, each reason once. Empty when all of it was. */
  problems: string[];
}

export async function outcomeOf(store: Store, folder: string, problems: string[]): Promise<Outcome> {
  const project = await Project.over(store, folder);
  await project.save();
  return { ...project.status(), problems };
}
