import { Hono } from "hono";
import { z } from "zod";
import { withQuery } from "../../server/requests.js";
import type { TeamEnv } from "../gate.js";
import { portfolioRow, searchProjects, visibleProjects, waitingIn } from "../portfolio.js";
import type { Team } from "../team.js";

export const portfolioRoutes = (team: Team) =>
  new Hono<TeamEnv>()
    .get("/projects", async ({ json, var: { caller } }) =>
      json((await visibleProjects(team, caller)).map(portfolioRow)),
    )
    .get("/waiting", async ({ json, var: { caller } }) =>
      json((await visibleProjects(team, caller)).flatMap((project) => waitingIn(project, caller.account.name))),
    )
    .get("/search", withQuery(z.object({ text: z.string().trim().min(2).max(200) })), async (context) => {
      const projects = await visibleProjects(team, context.var.caller);
      return context.json(await searchProjects(team.database, projects, context.req.valid("query").text));
    });
