import { randomUUID } from "node:crypto";
import { type Archive, withUnverified } from "../app/archive/archive.js";
import { ReqfuseError } from "../domain/errors.js";
import type { ProjectRole } from "../domain/roles.js";
import type { Database, Session } from "../store/database.js";
import { projectStatements } from "../store/store.js";
import { deleteContent } from "../store/transfer.js";
import { storeFile } from "./files.js";
import { PROJECT_TABLES } from "./tables.js";

/** All that a request needs to know of a project, so that one query both authorises it and shows what is out of date. */
export interface ProjectHead {
  key: string;
  membership: ProjectRole | null;
  /** Of its store. */
  version: number;
  /** Of its settings, members, models and files. */
  revision: number;
  /** The state of its last run, as JSON. */
  run: string | null;
}

export async function readHead(
  session: Session,
  key: string,
  account: string | null,
): Promise<ProjectHead | undefined> {
  const [head] = await session.query<ProjectHead>(
    `SELECT key, version, revision, (SELECT state FROM runs WHERE project = $1) AS run,
      (SELECT role FROM members WHERE project = $1 AND account = $2) AS membership
      FROM projects JOIN settings ON project = key WHERE key = $1`,
    [key, account],
  );
  return head;
}

export const noSuchProject = (): ReqfuseError => new ReqfuseError("There is no such project.", { code: "not-found" });

/** An empty project, or the one in an archive, which keeps its key. Returns the key. */
export function createProject(database: Database, name: string, archive?: Archive): Promise<string> {
  const key = archive?.key ?? randomUUID();
  return database.transaction(async (session) => {
    const added = await session.query(
      "INSERT INTO settings VALUES ($1, $2, NULL, 0, $3) ON CONFLICT (project) DO NOTHING RETURNING project",
      // It starts from the time, so that no server takes a project that was deleted and brought back for the one it has open.
      [key, name, Date.now()],
    );
    if (added.length === 0)
      throw new ReqfuseError("This server has that project already. Delete it there first.", { code: "conflict" });
    for (const sql of projectStatements(key, archive && withUnverified(archive.content, true)))
      await session.query(...sql);
    for (const [path, bytes] of archive?.files ?? []) await storeFile(session, key, { path, bytes });
    await session.query("INSERT INTO summaries VALUES ($1, 0, NULL, '', '[]')", [key]);
    return key;
  });
}

export function deleteProject(database: Database, key: string): Promise<void> {
  return database.transaction(async (session) => {
    await deleteContent(session, key);
    for (const table of PROJECT_TABLES) await session.query(`DELETE FROM ${table} WHERE project = $1`, [key]);
  });
}

/** Runs a change to a project's settings, members, models or files, and has every server read them again. */
export function changeProject<Result>(database: Database, key: string, change: (session: Session) => Promise<Result>) {
  return database.transaction(async (session) => {
    const sql = "UPDATE settings SET revision = revision + 1 WHERE project = $1 RETURNING project";
    if ((await session.query(sql, [key])).length === 0) throw noSuchProject();
    return change(session);
  });
}
