import type { Command } from "commander";
import { jsonOption, projectOption } from "../options.js";
import { print, printJson } from "../output.js";
import { type ProjectFlags, withProject } from "../with-project.js";

export function define(command: Command): void {
  command
    .addOption(projectOption())
    .addOption(jsonOption())
    .action(async (flags: ProjectFlags) => {
      const parameters = await withProject(flags, (project) => project.parameters());
      if (flags.json) return printJson(parameters);
      print(
        parameters.length > 0 ? (await import("../views/parameters.js")).parametersView(parameters) : "No parameters.",
      );
    });
}
