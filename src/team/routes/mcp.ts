import { Hono } from "hono";
import { ReqfuseError } from "../../domain/errors.js";
import type { TeamEnv } from "../gate.js";
import { PROJECT_PATH } from "../rules.js";
import { inProject, type Team } from "../team.js";

/** The tools of `reqfuse mcp`, with no passages. Nothing is kept between requests, so any server can answer each. */
export const mcpRoutes = (team: Team) =>
  new Hono<TeamEnv>().post(`${PROJECT_PATH}/mcp`, async (context) => {
    if (!context.var.caller.credential.agent)
      throw new ReqfuseError("This needs an agent's token. Create one under Account.", { code: "input" });
    const [{ createMcpHandler }, { mcpServerFor }] = await Promise.all([
      import("@modelcontextprotocol/server"),
      import("../../mcp/server.js"),
    ]);
    return inProject(team, context, async (hosted) => {
      const project = await hosted.project();
      const handler = createMcpHandler(() => mcpServerFor(project), { maxSubscriptions: 0 });
      try {
        const response = await handler.fetch(context.req.raw);
        return context.newResponse((await response.text()) || null, response);
      } finally {
        await handler.close();
      }
    });
  });
