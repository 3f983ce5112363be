import type { Command } from "commander";
import type { ImportOptions } from "../../app/import/import.js";
import * as shared from "../options.js";
import { print, printJson } from "../output.js";

type Flags = Omit<ImportOptions, "critics"> & { project: string; critic?: string[]; dryRun?: boolean; json?: boolean };

export function define(command: Command): void {
  command
    .argument("<file...>")
    .addOption(shared.systemOption())
    .addOption(shared.controlsOption())
    .addOption(shared.selectOption())
    .addOption(shared.catalogOption())
    .addOption(shared.updatesOption())
    .option("--model <name>", "the model of runs whose file names none")
    .option("--merger <spec>", 'a model to merge with (default: "text", which calls none)')
    .addOption(shared.criticOption())
    .addOption(shared.concurrencyOption())
    .addOption(shared.budgetOption())
    .addOption(shared.byOption())
    .addOption(shared.trustOption())
    .option("--dry-run", "say how each file would be read, and change nothing")
    .addOption(shared.projectOption())
    .addOption(shared.jsonOption())
    .action(act);
}

async function act(files: string[], { critic, json, dryRun, ...options }: Flags): Promise<void> {
  const { importFiles, previewImport } = await import("../../app/import/import.js");
  if (dryRun) return (json ? printJson : print)(await previewImport(files, options));
  const { reportWork } = await import("../report-work.js");
  await reportWork({ project: options.project, json }, (watcher) =>
    importFiles(files, { ...options, critics: critic, ...watcher }),
  );
}
