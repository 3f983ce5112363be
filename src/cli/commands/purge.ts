import type { Command } from "commander";
import { formatList, plural } from "../../domain/wording.js";
import { jsonOption, projectOption } from "../options.js";
import { print, printJson } from "../output.js";

export function define(command: Command): void {
  command
    .argument("[file...]", "file names, as shown in citations (default: every file removed from the description)")
    .option("--dry-run", "say what would be erased, and change nothing")
    .addOption(projectOption())
    .addOption(jsonOption())
    .action(async (files: string[], { json, ...flags }: { project: string; dryRun?: boolean; json?: boolean }) => {
      const { purge } = await import("../../app/purge/purge.js");
      const purged = await purge({ ...flags, files });
      if (json) return printJson(purged);
      if (purged.passages === 0)
        return print([
          "There is nothing to erase. First take a file out of `system` in reqfuse.yaml.",
          ...purged.remains,
        ]);
      const what = `${plural(purged.passages, "passage")} of ${formatList(purged.files)}`;
      print([
        `${flags.dryRun ? "To erase" : "Erased"}: ${what}. Replies that quoted them: ${purged.replies}.`,
        ...purged.remains,
      ]);
    });
}
