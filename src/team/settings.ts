import { ReqfuseError } from "../domain/errors.js";
import type { ProjectRole } from "../domain/roles.js";
import type { Session } from "../store/database.js";
import { requireAccount } from "./accounts.js";
import { allowedModels, type ModelDefinition } from "./models.js";
import { noSuchProject } from "./projects.js";

interface Member {
  id: string;
  name: string;
  role: ProjectRole;
}

export interface ProjectSettings {
  name: string;
  /** Whether a baseline's author is kept from approving it. */
  independentApproval: boolean;
  members: Member[];
  models: Map<string, ModelDefinition>;
  /** The most US dollars that the project may ever have spent. */
  budget: number | null;
}

export async function readSettings(session: Session, project: string): Promise<ProjectSettings> {
  const [row] = await session.query<{ name: string; budget: number | null; independent_approval: number }>(
    "SELECT name, budget, independent_approval FROM settings WHERE project = $1",
    [project],
  );
  if (!row) throw noSuchProject();
  const members = await session.query<Member>(
    "SELECT id, name, role FROM members JOIN accounts ON id = account WHERE project = $1 ORDER BY name",
    [project],
  );
  const models = await allowedModels(session, project);
  return {
    name: row.name,
    budget: row.budget,
    independentApproval: Boolean(row.independent_approval),
    members,
    models,
  };
}

export async function setOptions(
  { query }: Session,
  project: string,
  { name, independentApproval }: Pick<ProjectSettings, "name" | "independentApproval">,
): Promise<void> {
  const values = [project, name, Number(independentApproval)];
  await query("UPDATE settings SET name = $2, independent_approval = $3 WHERE project = $1", values);
}

export async function setLimits(
  { query }: Session,
  project: string,
  { models, budget }: { models: string[]; budget: number | null },
): Promise<void> {
  await query("UPDATE settings SET budget = $2 WHERE project = $1", [project, budget]);
  await query("DELETE FROM allowed_models WHERE project = $1", [project]);
  for (const name of new Set(models)) {
    const sql = "INSERT INTO allowed_models SELECT $1, name FROM models WHERE name = $2 RETURNING model";
    if ((await query(sql, [project, name])).length === 0)
      throw new ReqfuseError(`No model is defined as "${name}".`, { code: "not-found" });
  }
}

/** With no role, takes the account out of the project. */
export async function setMember(session: Session, project: string, account: string, role?: ProjectRole): Promise<void> {
  await requireAccount(session, account);
  await session.query("DELETE FROM members WHERE project = $1 AND account = $2", [project, account]);
  if (role) await session.query("INSERT INTO members VALUES ($1, $2, $3)", [project, account, role]);
}
