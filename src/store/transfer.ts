// A whole project, out of one database and into another.
import type { Decision } from "../review/decision.js";
import type { Database, Session } from "./database.js";
import { decode, unescapeId, type Writes } from "./tables.js";

/** One statement, so that it is one moment's content. */
const CONTENT = `SELECT 'record' AS part, kind, id, position, body FROM records WHERE project = $1 AND body IS NOT NULL
  UNION ALL SELECT 'decision', '', '', number, body FROM decisions WHERE project = $1
  UNION ALL SELECT 'reply', '', '', position, body FROM replies WHERE project = $1
  ORDER BY position`;

interface ContentRow {
  part: "record" | "decision" | "reply";
  kind: string;
  id: string;
  position: number;
  body: string;
}

/** All that a project holds, as `projectStatements` takes it. */
export async function readContent(database: Database, key: string): Promise<Writes> {
  const content: Writes = { records: [], decisions: [], replies: [] };
  for (const { part, kind, id, position, body } of await database.query<ContentRow>(CONTENT, [key])) {
    const row = decode<never>(body, database.name, `a ${part}`);
    if (part === "record") content.records.push({ kind, id: unescapeId(id), position, row });
    else if (part === "reply") content.replies.push({ position, reply: row });
    else content.decisions.push(row as Decision);
  }
  return content;
}

export async function deleteContent(session: Session, key: string): Promise<void> {
  await session.query("DELETE FROM projects WHERE key = $1", [key]);
  for (const table of ["records", "decisions", "replies"])
    await session.query(`DELETE FROM ${table} WHERE project = $1`, [key]);
}
