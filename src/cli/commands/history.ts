import type { Command } from "commander";
import type { HistoryFilter } from "../../review/history.js";
import { jsonOption, projectOption } from "../options.js";
import { print, printJson } from "../output.js";
import { historyLines } from "../views/history.js";
import { type ProjectFlags, withProject } from "../with-project.js";

export function define(command: Command): void {
  command
    .option("--by <name>", "only one person's decisions")
    .option("--about <id>", "only those on one requirement or candidate")
    .option("--search <words>", "only those that hold all these words")
    .addOption(projectOption())
    .addOption(jsonOption())
    .action(async (flags: ProjectFlags & HistoryFilter) => {
      const history = await withProject(flags, (project) => project.history(flags));
      if (flags.json) printJson(history);
      else
        print(
          history.length > 0
            ? history.flatMap(historyLines)
            : (flags.by ?? flags.about ?? flags.search)
              ? "No decision matches."
              : "No decisions yet.",
        );
    });
}
