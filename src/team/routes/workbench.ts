import { setTimeout } from "node:timers/promises";
import { type Context, Hono } from "hono";
import { streamSSE } from "hono/streaming";
import { REPORT_POLICY } from "../../server/app.js";
import { reportOf } from "../../server/export-routes.js";
import type { TeamEnv } from "../gate.js";
import { RightOfWay } from "../right-of-way.js";
import { PROJECT_PATH, WORKBENCH_RULES } from "../rules.js";
import { inProject, type Team } from "../team.js";

/** The browser then connects again, and is authorised again. */
const STREAM_MS = 25_000;

/** A project's routes: those of `reqfuse review` that have a rule, and the two that a server does in its own way. Uploads are in uploads.ts. */
export function workbenchRoutes(team: Team) {
  const forward = (context: Context<TeamEnv>) =>
    inProject(team, context, async (hosted) => {
      const { files } = hosted;
      const { raw, method, path } = context.req;
      const response = await hosted.fetch(raw);
      // Changed settings are in the database before they are acknowledged.
      if (method !== "GET" && !path.endsWith("/decisions")) await files.save();
      const isJson = response.headers.get("Content-Type")?.startsWith("application/json");
      return context.newResponse(isJson ? files.withoutFolder(await response.text()) : response.body, response);
    });

  const routes = new Hono<TeamEnv>()
    .get(`${PROJECT_PATH}/events`, (context) =>
      streamSSE(context, async (stream) => {
        const { key } = context.var.head;
        // An event says only that something has changed. The tab then asks what.
        const tell = (): void => void stream.write("retry: 1000\ndata: changed\n\n");
        const ended = AbortSignal.any([team.closing, context.req.raw.signal]);
        team.changes.on(`project ${key}`, tell);
        tell();
        await setTimeout(STREAM_MS, undefined, { signal: ended }).catch(() => {});
        team.changes.off(`project ${key}`, tell);
      }),
    )
    .get(`${PROJECT_PATH}/report`, async (context) => {
      const render = await inProject(team, context, async (hosted) => reportOf(await hosted.project()));
      return context.html(render(), 200, { "Content-Security-Policy": REPORT_POLICY });
    });
  const way = new RightOfWay();
  const ordered: Record<string, typeof forward> = {
    "POST /decisions": (context) => way.urgent(() => forward(context)),
    "GET /queue": (context) => way.patient(() => forward(context)),
  };
  for (const route of Object.keys(WORKBENCH_RULES).filter((each) => each !== "POST /uploads")) {
    const [method = "", path] = route.split(" ");
    routes.on(method, PROJECT_PATH + path, ordered[route] ?? forward);
  }
  return routes;
}
