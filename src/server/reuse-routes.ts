import { Hono } from "hono";
import { z } from "zod";
import { fromProject } from "../app/config/layout.js";
import { formConsent } from "./form-consent.js";
import { readProject } from "./read-project.js";
import { name, text, withBody } from "./requests.js";
import type { Services } from "./services.js";

/** `source` is relative to the project's folder. */
const reuseSchema = z.strictObject({
  source: text,
  baseline: name.optional(),
  by: name.optional(),
  dryRun: z.boolean().optional(),
});

export function reuseRoutes({ workspace }: Services) {
  const { folder: project } = workspace;
  return new Hono()
    .get("/mappings", async ({ json, header }) => json((await readProject(workspace, header)).mappings()))
    .post("/reuse", withBody(reuseSchema), async ({ req, json }) => {
      const { source, ...options } = req.valid("json");
      const { reuse } = await import("../app/reuse/reuse.js");
      return json(await reuse(fromProject(project, source), { ...options, project, consent: formConsent(project) }));
    });
}
