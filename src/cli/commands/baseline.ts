import type { Command } from "commander";
import type { BaselineOptions } from "../../app/project/baselines.js";
import { byOption, jsonOption, projectOption } from "../options.js";
import { print, printJson } from "../output.js";
import { type ProjectFlags, withProject } from "../with-project.js";

export function define(command: Command): void {
  command
    .argument("[name]", "such as 1.0; without one, the baselines are listed")
    .option("--summary <text>", "what it is for or what has changed, for the revision history")
    .addOption(byOption())
    .addOption(projectOption())
    .addOption(jsonOption())
    .action(async (name: string | undefined, { by, summary, ...flags }: ProjectFlags & BaselineOptions) => {
      const result = await withProject(flags, async (project) =>
        name === undefined ? project.baselines() : project.baseline(name, { by, summary }),
      );
      if (flags.json) printJson(result);
      else print((await import("../views/baselines.js")).baselinesView([result].flat()));
    });
}
