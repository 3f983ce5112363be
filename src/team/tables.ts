import { TABLES } from "../store/tables.js";

/** Rises with any change to these tables or the store's. */
export const TEAM_FORMAT = 1;

/** The store's tables, and the team's beside them. Times are ISO 8601, and booleans are 0 or 1. */
export const TEAM_TABLES = [
  ...TABLES,
  `CREATE TABLE accounts (
    id TEXT PRIMARY KEY, name TEXT NOT NULL UNIQUE, email TEXT, identity TEXT UNIQUE,
    administrator INTEGER NOT NULL, disabled INTEGER NOT NULL)`,
  `CREATE TABLE credentials (
    id TEXT PRIMARY KEY, hash TEXT NOT NULL UNIQUE, kind TEXT NOT NULL, account TEXT, label TEXT NOT NULL,
    project TEXT, role TEXT NOT NULL, agent INTEGER NOT NULL, created TEXT NOT NULL, expires TEXT NOT NULL)`,
  "CREATE TABLE models (name TEXT PRIMARY KEY, definition TEXT NOT NULL)",
  // `revision` rises with any change to a project's settings, members, models or files.
  `CREATE TABLE settings (
    project TEXT PRIMARY KEY, name TEXT NOT NULL, budget DOUBLE PRECISION, independent_approval INTEGER NOT NULL,
    revision BIGINT NOT NULL)`,
  "CREATE TABLE members (project TEXT NOT NULL, account TEXT NOT NULL, role TEXT NOT NULL, PRIMARY KEY (project, account))",
  "CREATE TABLE allowed_models (project TEXT NOT NULL, model TEXT NOT NULL, PRIMARY KEY (project, model))",
  `CREATE TABLE files (
    project TEXT NOT NULL, path TEXT NOT NULL, digest TEXT NOT NULL, body TEXT NOT NULL, PRIMARY KEY (project, path))`,
  `CREATE TABLE runs (
    project TEXT PRIMARY KEY, request TEXT NOT NULL, state TEXT NOT NULL, running INTEGER NOT NULL,
    stopping INTEGER NOT NULL, attempts INTEGER NOT NULL)`,
  `CREATE TABLE summaries (
    project TEXT PRIMARY KEY, version BIGINT NOT NULL, body TEXT, words TEXT NOT NULL, entries TEXT NOT NULL)`,
];

/** Those with rows that belong to one project. */
export const PROJECT_TABLES = ["settings", "members", "allowed_models", "files", "runs", "summaries", "credentials"];
