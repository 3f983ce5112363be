import type { z } from "zod";
import type { Project } from "../app/project/project.js";
import type { AgentView } from "./agent-view.js";

export interface ToolContext {
  project: Project;
  view(): Promise<AgentView>;
  /** The name under which its suggestions are recorded. */
  agent: string;
}

export interface Tool<Input extends z.ZodObject = z.ZodObject, Output extends z.ZodObject = z.ZodObject> {
  description: string;
  input: Input;
  output: Output;
  /** Otherwise it only reads. */
  suggests?: true;
  run(input: z.output<Input>, context: ToolContext): Promise<z.input<Output>>;
}

/** Types `run` by the two schemas. */
export const defineTool = <Input extends z.ZodObject, Output extends z.ZodObject>(tool: Tool<Input, Output>): Tool =>
  tool;
