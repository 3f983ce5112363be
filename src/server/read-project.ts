import type { Context } from "hono";
import type { Project } from "../app/project/project.js";
import { REVISION_HEADER } from "../domain/revision-header.js";
import type { Services } from "./services.js";

/**
 * The project, for an answer that decisions are made from. The response is given its revision, to send back as `seen`.
 * That is read first: if another program writes in between, the client must seem to have seen less, never more.
 */
export async function readProject(workspace: Services["workspace"], header: Context["header"]): Promise<Project> {
  const project = await workspace.project();
  header(REVISION_HEADER, String(project.revision));
  return project;
}
