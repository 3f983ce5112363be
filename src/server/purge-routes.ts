import { Hono } from "hono";
import { z } from "zod";
import type { PurgeOptions } from "../app/purge/purge.js";
import { withBody } from "./requests.js";
import type { Services } from "./services.js";

export function purgeRoutes({ workspace }: Services) {
  const purge = async (options: PurgeOptions) =>
    (await import("../app/purge/purge.js")).purge({ ...options, project: workspace.folder });
  return new Hono()
    .get("/purge", async ({ json }) => json(await purge({ dryRun: true })))
    .post("/purge", withBody(z.strictObject({ files: z.array(z.string()).min(1) })), async ({ req, json }) =>
      json(await purge(req.valid("json"))),
    );
}
