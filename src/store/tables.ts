import { crc32 } from "node:zlib";
import { chunksOf } from "../domain/collections.js";
import { ReqfuseError } from "../domain/errors.js";
import type { Reply } from "../domain/question.js";
import type { Decision } from "../review/decision.js";
import type { Sql, Value } from "./database.js";

/**
 * A project's `version` rises with each write, and a record has the version that last changed it, so a reader can ask
 * for what is new. A removed record stays, with no body. `generation` differs between conversions of an older format.
 */
export const TABLES = [
  "CREATE TABLE projects (key TEXT PRIMARY KEY, generation TEXT NOT NULL, version BIGINT NOT NULL)",
  `CREATE TABLE records (
    project TEXT NOT NULL, kind TEXT NOT NULL, id TEXT NOT NULL, position BIGINT NOT NULL, version BIGINT NOT NULL,
    body TEXT, PRIMARY KEY (project, kind, id))`,
  "CREATE INDEX records_by_version ON records (project, version)",
  `CREATE TABLE decisions (
    project TEXT NOT NULL, number BIGINT NOT NULL, body TEXT NOT NULL, PRIMARY KEY (project, number))`,
  `CREATE TABLE replies (
    project TEXT NOT NULL, key TEXT NOT NULL, position BIGINT NOT NULL, body TEXT NOT NULL,
    PRIMARY KEY (project, key, position))`,
];

export const CREATE_PROJECT = "INSERT INTO projects VALUES ($1, $2, 0)";
export const LOCK_PROJECT = "UPDATE projects SET version = version WHERE key = $1";

/**
 * The project's version, its records after version $2 and its decisions after number $3. One statement, so that they
 * agree. The rows come joined, because crossing from native code once per row costs several times more than parsing.
 */
export const CHANGES = `SELECT generation, version,
  (SELECT string_agg(kind || '\t' || id || '\t' || position || '\t' || coalesce(body, ''), '\n')
    FROM records WHERE project = $1 AND records.version > $2) AS records,
  (SELECT string_agg(body, '\n' ORDER BY number) FROM decisions WHERE project = $1 AND number > $3) AS decisions
  FROM projects WHERE key = $1`;

export interface ChangesRow {
  generation: string;
  version: number | string;
  records: string | null;
  decisions: string | null;
}

export const REPLIES = "SELECT body FROM replies WHERE project = $1 ORDER BY position";
export const REPLIES_TO = "SELECT body FROM replies WHERE project = $1 AND key = $2 ORDER BY position";

/** What one write stores. */
export interface Writes {
  /** With no `row`, a removal. */
  records: { kind: string; id: string; position: number; row: unknown }[];
  decisions: Decision[];
  /** One with the position of a stored reply replaces it. */
  replies: { position: number; reply: Reply }[];
}

export function statementsFor(project: string, version: number, { records, decisions, replies }: Writes): Sql[] {
  return [
    ["UPDATE projects SET version = $2 WHERE key = $1", [project, version]],
    ...inserts(
      "records",
      records.map(({ kind, id, position, row }) => {
        return [project, kind, escapeId(id), position, version, row === undefined ? null : encode(row)];
      }),
      "ON CONFLICT (project, kind, id) DO UPDATE SET position = excluded.position, version = excluded.version, body = excluded.body",
    ),
    ...inserts(
      "decisions",
      decisions.map((decision) => [project, decision.number, encode(decision)]),
    ),
    ...inserts(
      "replies",
      replies.map(({ position, reply }) => [project, reply.key, position, encode(reply)]),
      "ON CONFLICT (project, key, position) DO UPDATE SET body = excluded.body",
    ),
  ];
}

/** Keeps tabs, line breaks, NUL and broken surrogates out of the database. Most ids have none, and stay as they are. */
const escapeId = (id: string): string => (/^"|[\p{Cc}\p{Cs}]/u.test(id) ? JSON.stringify(id) : id);
export const unescapeId = (stored: string): string => (stored.startsWith('"') ? JSON.parse(stored) : stored);

const ROWS_PER_INSERT = 32;

function inserts(table: string, rows: Value[][], onConflict = ""): Sql[] {
  return chunksOf(rows, ROWS_PER_INSERT).map((chunk) => {
    let count = 0;
    const tuples = chunk.map((row) => `(${row.map(() => `$${++count}`)})`);
    return [`INSERT INTO ${table} VALUES ${tuples} ${onConflict}`, chunk.flat()];
  });
}

/**
 * A body is a checksum, a space and JSON, which has no tab, line break or NUL. Only rows that fit their schema are
 * written, so the checksum vouches for the shape too, and a command that only reads need not load the schemas.
 */
function encode(row: unknown): string {
  const json = JSON.stringify(row);
  return `${crc32(json)} ${json}`;
}

export function decode<Row>(body: string, database: string, what: string): Row {
  const space = body.indexOf(" ");
  const json = body.slice(space + 1);
  if (space < 1 || Number(body.slice(0, space)) !== crc32(json)) throw damaged(database, what);
  return JSON.parse(json);
}

export const damaged = (database: string, what: string): ReqfuseError =>
  new ReqfuseError(
    `${database} is damaged: ${what} has changed since reqfuse stored it. Restore the file from a backup.`,
    {
      code: "failed",
      file: database,
    },
  );
