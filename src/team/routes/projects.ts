import { type Context, Hono } from "hono";
import { z } from "zod";
import { PROJECT_ROLES } from "../../domain/roles.js";
import { withBody } from "../../server/requests.js";
import type { Session } from "../../store/database.js";
import { listAccounts } from "../accounts.js";
import type { TeamEnv } from "../gate.js";
import { changeProject, createProject, deleteProject } from "../projects.js";
import { readSettings, setLimits, setMember, setOptions } from "../settings.js";
import type { Team } from "../team.js";
import { DONE, label } from "./fields.js";

const optionsSchema = z.strictObject({ name: label, independentApproval: z.boolean() });
const limitsSchema = z.strictObject({ models: z.array(label), budget: z.number().nonnegative().nullable() });

export function projectRoutes({ database }: Team) {
  async function change(context: Context<TeamEnv>, work: (session: Session, key: string) => Promise<void>) {
    const { key } = context.var.head;
    await changeProject(database, key, (session) => work(session, key));
    return context.json(DONE);
  }

  return new Hono<TeamEnv>()
    .post("/projects", withBody(z.strictObject({ name: label })), async ({ req, json }) =>
      json({ key: await createProject(database, req.valid("json").name) }),
    )
    .delete("/projects/:project", async ({ json, var: { head } }) => {
      await deleteProject(database, head.key);
      return json(DONE);
    })
    .get("/projects/:project/settings", async ({ json, var: { head, role } }) => {
      const { models, ...settings } = await readSettings(database, head.key);
      return json({ ...settings, models: [...models.keys()], role });
    })
    .put("/projects/:project/settings", withBody(optionsSchema), (context) =>
      change(context, (session, key) => setOptions(session, key, context.req.valid("json"))),
    )
    .put("/projects/:project/limits", withBody(limitsSchema), (context) =>
      change(context, (session, key) => setLimits(session, key, context.req.valid("json"))),
    )
    .get("/projects/:project/people", async ({ json }) =>
      json(
        (await listAccounts(database)).flatMap(({ id, name, email, disabled }) =>
          disabled ? [] : { id, name, email },
        ),
      ),
    )
    .put("/projects/:project/members/:id", withBody(z.strictObject({ role: z.enum(PROJECT_ROLES) })), (context) =>
      change(context, (session, key) =>
        setMember(session, key, context.req.param("id"), context.req.valid("json").role),
      ),
    )
    .delete("/projects/:project/members/:id", (context) =>
      change(context, (session, key) => setMember(session, key, context.req.param("id"))),
    );
}
