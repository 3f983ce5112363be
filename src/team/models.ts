import type { z } from "zod";
import type { endpoint } from "../app/config/schema.js";
import { messageOf } from "../domain/errors.js";
import { credentialsFor } from "../models/credentials.js";
import { hostOf, parseSpec } from "../models/spec.js";
import type { Environment } from "../models/transport.js";
import type { Database, Session } from "../store/database.js";

/** As in `reqfuse.yaml`. Its key is never stored: it comes from the server's environment. */
export type ModelDefinition = z.output<typeof endpoint>;

export interface ListedModel extends ModelDefinition {
  /** `provider:name`, which is all that users see of it. */
  name: string;
  /** Why this server could not call it, such as a key that is not set. */
  problem?: string;
}

async function definitions(session: Session, where = "", values: string[] = []): Promise<Map<string, ModelDefinition>> {
  const sql = `SELECT name, definition FROM models ${where} ORDER BY name`;
  const rows = await session.query<{ name: string; definition: string }>(sql, values);
  return new Map(rows.map(({ name, definition }) => [name, JSON.parse(definition)]));
}

export const allowedModels = (session: Session, project: string): Promise<Map<string, ModelDefinition>> =>
  definitions(session, "WHERE name IN (SELECT model FROM allowed_models WHERE project = $1)", [project]);

export async function listModels(session: Session, env: Environment): Promise<ListedModel[]> {
  return Array.from(await definitions(session), ([name, definition]) => {
    try {
      const spec = parseSpec(definition.model);
      hostOf(spec, env);
      credentialsFor(spec, env);
      return { ...definition, name };
    } catch (error) {
      return { ...definition, name, problem: messageOf(error) };
    }
  });
}

/** Adds a model, or replaces the one of its name. */
export function defineModel(database: Database, definition: ModelDefinition): Promise<void> {
  const { name } = parseSpec(definition.model);
  return database.transaction(async ({ query }) => {
    await query(
      "INSERT INTO models VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET definition = excluded.definition",
      [name, JSON.stringify(definition)],
    );
    await query("UPDATE settings SET revision = revision + 1");
  });
}

export function deleteModel(database: Database, name: string): Promise<void> {
  return database.transaction(async ({ query }) => {
    await query("DELETE FROM models WHERE name = $1", [name]);
    await query("DELETE FROM allowed_models WHERE model = $1", [name]);
    await query("UPDATE settings SET revision = revision + 1");
  });
}
