import { Hono } from "hono";
import { z } from "zod";
import { readArchive } from "../../app/archive/archive.js";
import { packProject } from "../../app/archive/pack.js";
import { readConfig, saveConfig } from "../../app/config/file.js";
import { type Config, entryOf, type ModelEntry } from "../../app/config/schema.js";
import { withQuery } from "../../server/requests.js";
import type { TeamEnv } from "../gate.js";
import { createProject, deleteProject } from "../projects.js";
import { refreshSummary } from "../summaries.js";
import { inBackground, inProject, type Team } from "../team.js";
import { label } from "./fields.js";

/** On the server, an administrator says where each model is. */
function withoutEndpoints(config: Config): Config {
  function named(entry: string | ModelEntry): string | ModelEntry {
    const model = entryOf(entry).model.replace(/@\w+:\/\/.*/, "");
    return typeof entry === "string" ? model : { ...entry, model };
  }
  const { models, merger, critics } = config;
  return { ...config, models: models?.map(named), merger: merger && named(merger), critics: critics?.map(named) };
}

export const archiveRoutes = (team: Team) =>
  new Hono<TeamEnv>()
    .post("/archives", withQuery(z.object({ name: label })), async ({ req, json }) => {
      const archive = await readArchive({ name: "The archive", bytes: Buffer.from(await req.arrayBuffer()) });
      const key = await createProject(team.database, req.valid("query").name, archive);
      try {
        await inBackground(team, key, async (hosted) => {
          const before = await readConfig(hosted.files.folder);
          saveConfig(hosted.files.folder, { before, after: withoutEndpoints(before) });
          await hosted.files.save();
          await (await hosted.project()).save();
          await refreshSummary(team, key);
        });
      } catch (error) {
        await deleteProject(team.database, key);
        throw error;
      }
      return json({ key });
    })
    .get("/projects/:project/archive", async (context) => {
      const archive = await inProject(team, context, ({ files }) => packProject({ project: files.folder }));
      return context.body(new Uint8Array(archive), 200, {
        "Content-Type": "application/zip",
        "Content-Disposition": 'attachment; filename="project.reqfuse.zip"',
      });
    });
