import type { Command } from "commander";
import { byOption, jsonOption, projectOption } from "../options.js";
import { print, printJson } from "../output.js";
import { type ProjectFlags, withProject } from "../with-project.js";

export function define(command: Command): void {
  command
    .argument("<baseline>")
    .requiredOption("--role <role>", 'your role, such as "Security lead"')
    .addOption(byOption())
    .addOption(projectOption())
    .addOption(jsonOption())
    .action(async (baseline: string, { role, by, ...flags }: ProjectFlags & { role: string; by?: string }) => {
      const approved = await withProject(flags, (project) => project.approve(baseline, { role, by }));
      if (flags.json) printJson(approved);
      else print((await import("../views/baselines.js")).baselinesView([approved]));
    });
}
