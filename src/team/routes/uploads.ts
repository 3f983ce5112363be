import { Hono } from "hono";
import { z } from "zod";
import { ReqfuseError } from "../../domain/errors.js";
import { withQuery } from "../../server/requests.js";
import { listUploads } from "../files.js";
import type { TeamEnv } from "../gate.js";
import type { HostedProject } from "../hosted-project.js";
import { inProject, type Team } from "../team.js";
import { DONE } from "./fields.js";

export function uploadRoutes(team: Team) {
  async function uploadsOf({ key, files }: HostedProject) {
    const sources = await files.sources();
    const uploads = await listUploads(team.database, key);
    return uploads.map((upload) => ({ ...upload, inUse: sources.includes(upload.path) }));
  }

  return new Hono<TeamEnv>()
    .get("/projects/:project/uploads", async (context) =>
      context.json({ quota: team.quota, uploads: await inProject(team, context, uploadsOf) }),
    )
    .post("/projects/:project/uploads", withQuery(z.object({ name: z.string() })), async (context) => {
      const file = { ...context.req.valid("query"), bytes: Buffer.from(await context.req.arrayBuffer()) };
      return context.json({ path: await inProject(team, context, ({ files }) => files.upload(file)) });
    })
    .delete("/projects/:project/uploads", withQuery(z.object({ path: z.string() })), async (context) => {
      const { path } = context.req.valid("query");
      await inProject(team, context, async (hosted) => {
        const upload = (await uploadsOf(hosted)).find((each) => each.path === path);
        if (!upload) throw new ReqfuseError("There is no such upload.", { code: "not-found" });
        if (upload.inUse)
          throw new ReqfuseError(`${path} cannot be removed, because the project's settings use it.`, {
            code: "conflict",
          });
        await hosted.files.deleteUploads((each) => each === path);
      });
      return context.json(DONE);
    });
}
