import type { Command } from "commander";
import type { McpOptions } from "../../mcp/server.js";
import { projectOption } from "../options.js";
import { type ProjectFlags, withProject } from "../with-project.js";

export function define(command: Command): void {
  command
    .option("--passages", "also share the passages of the description that requirements cite")
    .option("--by <name>", "the agent's name on its suggestions (default: the one that its client gives)")
    .addOption(projectOption())
    .action((flags: ProjectFlags & McpOptions) =>
      withProject(flags, async (project) => {
        const { serveStdio } = await import("@modelcontextprotocol/server/stdio");
        const { mcpServerFor } = await import("../../mcp/server.js");
        serveStdio(() => mcpServerFor(project, flags));
        // By then the client has closed its end, and every suggestion under way has been stored.
        await new Promise((resolve) => process.once("beforeExit", resolve));
      }),
    );
}
