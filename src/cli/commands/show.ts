import type { Command } from "commander";
import { jsonOption, projectOption } from "../options.js";
import { print, printJson } from "../output.js";
import { type ProjectFlags, withProject } from "../with-project.js";

export function define(command: Command): void {
  command
    .argument("<id>", "a candidate's or a requirement's id")
    .addOption(projectOption())
    .addOption(jsonOption())
    .action(async (id: string, flags: ProjectFlags) => {
      const [candidate, system] = await withProject(
        flags,
        (project) => [project.candidate(id), project.system()] as const,
      );
      if (flags.json) printJson(candidate);
      else print((await import("../views/candidate.js")).candidateView(candidate, system));
    });
}
