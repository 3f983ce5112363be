import type { Command } from "commander";
import { jsonOption, projectOption } from "../options.js";
import { print, printJson } from "../output.js";
import { type ProjectFlags, withProject } from "../with-project.js";

export function define(command: Command): void {
  command
    .argument("<old>", "a baseline")
    .argument("[new]", "a later one (default: the present state)")
    .addOption(projectOption())
    .addOption(jsonOption())
    .action(async (older: string, newer: string | undefined, flags: ProjectFlags) => {
      const diff = await withProject(flags, (project) => project.diff(older, newer));
      if (flags.json) printJson(diff);
      else print((await import("../views/diff.js")).diffView(diff));
    });
}
