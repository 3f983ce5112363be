import type { Command } from "commander";
import { jsonOption, projectOption } from "../options.js";
import { print, printJson } from "../output.js";
import { type ProjectFlags, withProject } from "../with-project.js";

export function define(command: Command): void {
  command
    .addOption(projectOption())
    .addOption(jsonOption())
    .action(async (flags: ProjectFlags) => {
      const status = await withProject(flags, (project) => ({ ...project.status(), advice: project.advice() }));
      if (flags.json) printJson(status);
      else print((await import("../views/status.js")).statusView(status));
    });
}
