import { join } from "node:path";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { notFound, refuse } from "../server/app.js";
import { limitBodies, ownPagesOnly } from "../server/guards.js";
import { gate, logRequests, type TeamEnv } from "./gate.js";
import { accountRoutes } from "./routes/accounts.js";
import { archiveRoutes } from "./routes/archives.js";
import { mcpRoutes } from "./routes/mcp.js";
import { modelRoutes } from "./routes/models.js";
import { portfolioRoutes } from "./routes/portfolio.js";
import { projectRoutes } from "./routes/projects.js";
import { signInRoutes } from "./routes/sign-in.js";
import { uploadRoutes } from "./routes/uploads.js";
import { workbenchRoutes } from "./routes/workbench.js";
import type { Team } from "./team.js";

/** The routes that the team's pages call. Their client is made from this type. */
const createTeamApi = (team: Team) =>
  new Hono<TeamEnv>()
    .route("/", signInRoutes(team))
    .route("/api", accountRoutes(team))
    .route("/api", modelRoutes(team))
    .route("/api", portfolioRoutes(team))
    .route("/api", projectRoutes(team))
    .route("/api", uploadRoutes(team))
    .route("/api", archiveRoutes(team));

export type TeamApi = ReturnType<typeof createTeamApi>;

export const createTeamApp = (team: Team, webRoot: string) =>
  new Hono<TeamEnv>()
    .use(logRequests(team), ownPagesOnly(team.options.url), gate(team), limitBodies)
    .get("/healthz", async ({ json }) => {
      const isUp = !team.closing.aborted && (await team.database.query("SELECT 1").then(Boolean, () => false));
      return json({ status: isUp ? "ok" : "unavailable" }, isUp ? 200 : 503);
    })
    .route("/", createTeamApi(team))
    .route("/", workbenchRoutes(team))
    .route("/", mcpRoutes(team))
    .get("/", serveStatic({ path: join(webRoot, "team/index.html") }))
    .get("/projects/:project/", serveStatic({ path: join(webRoot, "index.html") }))
    .on("GET", ["/assets/*", "/icon.svg"], serveStatic({ root: webRoot }))
    .notFound(notFound)
    .onError(refuse);
