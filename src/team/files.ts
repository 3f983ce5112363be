// A project's settings file and uploads, as the database keeps them.

import { createHash } from "node:crypto";
import { UPLOADS } from "../app/project/uploads.js";
import { sumOf } from "../domain/collections.js";
import { ReqfuseError } from "../domain/errors.js";
import { formatCount } from "../domain/wording.js";
import { megabytes } from "../files/input-file.js";
import type { Session } from "../store/database.js";

/** Each file's digest, by its path from the project's folder. */
export async function listFiles(session: Session, project: string): Promise<Map<string, string>> {
  const sql = "SELECT path, digest FROM files WHERE project = $1";
  const rows = await session.query<{ path: string; digest: string }>(sql, [project]);
  return new Map(rows.map(({ path, digest }) => [path, digest]));
}

export async function readFile(session: Session, project: string, path: string) {
  const sql = "SELECT digest, body FROM files WHERE project = $1 AND path = $2";
  const [row] = await session.query<{ digest: string; body: string }>(sql, [project, path]);
  return row && { digest: row.digest, bytes: Buffer.from(row.body, "base64") };
}

/** Returns its digest, or undefined if it would replace other content than that with the digest `replaces`. */
export async function storeFile(
  session: Session,
  project: string,
  { path, bytes, replaces = "" }: { path: string; bytes: Uint8Array; replaces?: string },
): Promise<string | undefined> {
  const [row] = await session.query<{ digest: string }>(
    `INSERT INTO files VALUES ($1, $2, $3, $4) ON CONFLICT (project, path)
      DO UPDATE SET digest = excluded.digest, body = excluded.body WHERE files.digest IN ($3, $5) RETURNING digest`,
    [project, path, createHash("sha256").update(bytes).digest("hex"), Buffer.from(bytes).toString("base64"), replaces],
  );
  return row?.digest;
}

export async function deleteFile(session: Session, project: string, path: string): Promise<void> {
  await session.query("DELETE FROM files WHERE project = $1 AND path = $2", [project, path]);
}

/** Each upload with its size, which is told from that of its base64 and so may be two bytes over. */
export function listUploads(session: Session, project: string): Promise<{ path: string; bytes: number }[]> {
  const sql =
    "SELECT path, octet_length(body) / 4 * 3 AS bytes FROM files WHERE project = $1 AND path LIKE $2 ORDER BY path";
  return session.query(sql, [project, `${UPLOADS}/%`]);
}

/** Every request that writes looks at each file, so their number is limited too. */
const MOST_UPLOADS = 5000;

/** Call it in the transaction that stored an upload, so that two servers cannot both take the last of the room. */
export async function requireWithinQuota(session: Session, project: string, quota: number): Promise<void> {
  const uploads = await listUploads(session, project);
  if (uploads.length <= MOST_UPLOADS && sumOf(uploads, ({ bytes }) => bytes) <= quota) return;
  throw new ReqfuseError(
    `The file was not saved, because a project is limited to ${megabytes(quota)} of uploads, in ${formatCount(MOST_UPLOADS)} files. An owner can remove some in the project's settings.`,
    { code: "limit" },
  );
}
