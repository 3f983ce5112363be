import { randomUUID } from "node:crypto";
import { type Archive, readArchive } from "../../src/app/archive/archive.js";
import { openProject, packProject } from "../../src/index.js";
import { PostgresDatabase } from "../../src/store/postgres.js";
import { createProject } from "../../src/team/projects.js";
import { inProject } from "../workbench/project.js";

/** A project of synthetic drafts, with a little over 1,000 candidates. */
export const templateProject = (): Promise<{ archive: Archive; candidates: string[] }> =>
  inProject({ controls: 50, runs: 9 }, async (folder) => {
    const project = await openProject(folder);
    const candidates = project.queue().map(({ id }) => id);
    project.close();
    const bytes = Buffer.from(await packProject({ project: folder }));
    return { archive: await readArchive({ name: "The template", bytes }), candidates };
  });

/** Returns their keys. */
export async function addCopies(url: string, archive: Archive, count: number): Promise<string[]> {
  const database = new PostgresDatabase(url);
  const keys: string[] = [];
  while (keys.length < count)
    keys.push(await createProject(database, `System ${keys.length}`, { ...archive, key: randomUUID() }));
  await database.close();
  return keys;
}
