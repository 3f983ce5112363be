import type { OpenOptions, Project } from "../app/project/project.js";
import { warn } from "./output.js";

export interface ProjectFlags extends OpenOptions {
  project: string;
  json?: boolean;
}

/** Opens the project that the flags name for the length of `work`. */
export async function withProject<Result>(
  { project: folder, method, weights }: ProjectFlags,
  work: (project: Project) => Result | Promise<Result>,
): Promise<Result> {
  const { openProject } = await import("../app/project/project.js");
  const project = await openProject(folder, { method, weights });
  if (project.descriptionNote) warn(`note: ${project.descriptionNote}`);
  try {
    return await work(project);
  } finally {
    project.close();
  }
}
