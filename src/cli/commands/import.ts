import type { Command } from "commander";
import type { ImportOptions } from "../../app/import/import.js";
import * as shared from "../options.js";

type Flags = Omit<ImportOptions, "critics"> & { project: string; critic?: string[]; json?: boolean };

export function register(program: Command): void {
  program
    .command("import")
    .description("take in statements made elsewhere, the team's own requirements, or a filled-in worksheet")
    .argument("<file...>")
    .addOption(shared.systemOption())
    .addOption(shared.controlsOption())
    .addOption(shared.selectOption())
    .addOption(shared.catalogOption())
    .option("--model <name>", "the model of runs whose file names none")
    .option("--merger <spec>", 'a model to merge with (default: "text", which calls none)')
    .addOption(shared.criticOption())
    .addOption(shared.concurrencyOption())
    .addOption(shared.budgetOption())
    .addOption(shared.byOption())
    .addOption(shared.projectOption())
    .addOption(shared.jsonOption())
    .action(async (files: string[], { critic, json, ...options }: Flags) => {
      const [{ importFiles }, { reportWork }] = await Promise.all([
        import("../../app/import/import.js"),
        import("../report-work.js"),
      ]);
      await reportWork({ project: options.project, json }, (watcher) =>
        importFiles(files, { ...options, critics: critic, ...watcher }),
      );
    });
}
