import type { Command } from "commander";
import { jsonOption, projectOption } from "../options.js";
import { print, printJson } from "../output.js";
import { type ProjectFlags, withProject } from "../with-project.js";

export function define(command: Command): void {
  command
    .option("--all", "also those that were taken or dismissed")
    .addOption(projectOption())
    .addOption(jsonOption())
    .action(async (flags: ProjectFlags & { all?: boolean }) => {
      const all = await withProject(flags, (project) => project.suggestions());
      const listed = all.filter(({ status }) => flags.all || status === "waiting");
      if (flags.json) return printJson(listed);
      print(
        listed.length > 0
          ? (await import("../views/suggestions.js")).suggestionsView(listed)
          : "No suggestion is waiting.",
      );
    });
}
