import type { McpServer } from "@modelcontextprotocol/server";
import type { Project } from "../app/project/project.js";
import type { McpOptions } from "./server.js";

export type { McpOptions };

/** The server of `reqfuse mcp`, to connect to a transport. The SDK is loaded only now, so that the library starts quickly. */
export const createMcpServer = async (project: Project, options: McpOptions = {}): Promise<McpServer> =>
  (await import("./server.js")).mcpServerFor(project, options);
