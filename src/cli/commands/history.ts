import type { Command } from "commander";
import { jsonOption, projectOption } from "../options.js";
import { print, printJson } from "../output.js";
import { historyLines } from "../views/history.js";
import { type ProjectFlags, withProject } from "../with-project.js";

export function define(command: Command): void {
  command
    .addOption(projectOption())
    .addOption(jsonOption())
    .action(async (flags: ProjectFlags) => {
      const history = await withProject(flags, (project) => project.history());
      if (flags.json) printJson(history);
      else print(history.length > 0 ? history.flatMap(historyLines) : "No decisions yet.");
    });
}
