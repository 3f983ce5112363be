import { Hono } from "hono";
import { z } from "zod";
import { PRIORITIES } from "../domain/candidate.js";
import { DIFF_FORMATS, type DiffFormat } from "../export/formats.js";
import { readProject } from "./read-project.js";
import { name, withBody, withQuery } from "./requests.js";
import type { Services } from "./services.js";

const baseline = z.string().optional();
const comparison = z.object({ from: z.string(), to: baseline });
const diffFormat = z.enum(Object.keys(DIFF_FORMATS) as DiffFormat[]);
const demands = z.object({ baseline, verified: z.enum([...PRIORITIES, "all"]).optional() });
const baselineForm = z.strictObject({ name: z.string(), summary: z.string().optional(), by: name.optional() });

/** It names no model: the project's own is asked. */
const rewordingForm = z.strictObject({
  requirement: z.string(),
  aim: z.enum(["testable", "split"]).optional(),
  trust: z.array(z.string()).optional(),
});

/** An approval is a decision, and goes to `/decisions`. */
export function specificationRoutes({ workspace, user, env }: Services) {
  return new Hono()
    .get("/specification", withQuery(z.object({ baseline })), async ({ req, json, header }) =>
      json((await readProject(workspace, header)).specification(req.valid("query"))),
    )
    .get("/baselines", async ({ json }) => json((await workspace.project()).baselines()))
    .post("/baselines", withBody(baselineForm), async ({ req, json }) => {
      const { name, summary, by = user } = req.valid("json");
      return json(await (await workspace.project()).baseline(name, { summary, by }));
    })
    .get("/diff", withQuery(comparison), async ({ req, json }) => {
      const { from, to } = req.valid("query");
      return json(await (await workspace.project()).diff(from, to));
    })
    .get("/diff/document", withQuery(comparison.extend({ format: diffFormat })), async ({ req, body }) => {
      const { from, to, format } = req.valid("query");
      const { exportDiff } = await import("../app/export-diff.js");
      const content = await exportDiff(await (await workspace.project()).diff(from, to), format);
      return body(typeof content === "string" ? content : new Uint8Array(content), 200, {
        "Content-Type": DIFF_FORMATS[format].mediaType,
        "Content-Disposition": "attachment",
      });
    })
    .post("/rewordings", withBody(rewordingForm), async ({ req, json }) => {
      const { requirement, ...options } = req.valid("json");
      return json(await (await workspace.project()).proposeRewording(requirement, { ...options, env }));
    })
    .get("/check", withQuery(demands), async ({ req, json }) =>
      json(await (await workspace.project()).check(req.valid("query"))),
    );
}
