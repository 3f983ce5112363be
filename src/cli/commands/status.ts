import type { Command } from "commander";
import { jsonOption, projectOption } from "../options.js";
import { print, printJson } from "../output.js";
import { type ProjectFlags, withProject } from "../with-project.js";

export function register(program: Command): void {
  program
    .command("status")
    .description("show calls, cost, coverage of the controls, and when to stop")
    .addOption(projectOption())
    .addOption(jsonOption())
    .action(async (flags: ProjectFlags) => {
      const status = await withProject(flags, (project) => ({ ...project.status(), advice: project.advice() }));
      if (flags.json) printJson(status);
      else print((await import("../views/status.js")).statusView(status));
    });
}
