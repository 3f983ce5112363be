import type { Command } from "commander";
import type { ReuseOptions } from "../../app/reuse/reuse.js";
import * as shared from "../options.js";
import { print, printJson, warn } from "../output.js";

export function define(command: Command): void {
  command
    .argument("<source>", "the other project's folder, or the JSON export of one of its baselines")
    .option("--baseline <name>", "which of that folder's baselines, if it has several")
    .addOption(shared.systemOption())
    .addOption(shared.controlsOption())
    .addOption(shared.selectOption())
    .addOption(shared.catalogOption())
    .option("--dry-run", "show what each requirement and value would become, and change nothing")
    .addOption(shared.trustOption())
    .addOption(shared.byOption())
    .addOption(shared.projectOption())
    .addOption(shared.jsonOption())
    .action(async (source: string, { json, ...options }: ReuseOptions & { json?: boolean }) => {
      const [{ reuse }, { rowLine }] = await Promise.all([
        import("../../app/reuse/reuse.js"),
        import("../../app/import/import.js"),
      ]);
      const reused = await reuse(source, options);
      if (json) return printJson(reused);
      for (const note of reused.notes) warn(`note: ${note}`);
      print([reused.summary, ...reused.rows.map(rowLine)]);
      warn(
        options.dryRun
          ? "Nothing was changed."
          : 'Nothing is accepted yet. "reqfuse run" adapts them to this system, and drafts what is missing.',
      );
    });
}
