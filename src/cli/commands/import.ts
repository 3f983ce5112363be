import { type Command, Option } from "commander";
import type { PreviewOptions } from "../../app/import/import.js";
import * as shared from "../options.js";
import { print, printJson, warn } from "../output.js";

type Flags = Omit<PreviewOptions, "critics"> & {
  project: string;
  critic?: string[];
  dryRun?: boolean;
  list?: boolean;
  undo?: number | true;
  json?: boolean;
};

export function define(command: Command): void {
  command
    .argument("[file...]")
    .addOption(shared.systemOption())
    .addOption(shared.controlsOption())
    .addOption(shared.selectOption())
    .addOption(shared.catalogOption())
    .addOption(shared.updatesOption())
    .addOption(shared.sheetOption())
    .addOption(shared.columnsOption())
    .option("--extractor <spec>", "a model to find the requirements in prose or a PDF, word for word")
    .option("--model <name>", "the model that drafted the runs, if the file does not say")
    .option("--merger <spec>", 'a model to merge with (default: "text", which calls none)')
    .addOption(shared.criticOption())
    .addOption(shared.concurrencyOption())
    .addOption(shared.budgetOption())
    .addOption(shared.byOption())
    .addOption(shared.trustOption())
    .option("--dry-run", "say what each row would become, and change nothing")
    .option("--send", "let a dry run send the document to --extractor")
    .option("--list", "list the imports so far")
    .addOption(
      new Option("--undo [number]", "undo an import (default: the last)")
        .argParser(shared.wholeNumber)
        .conflicts(["dryRun", "list"]),
    )
    .addOption(shared.projectOption())
    .addOption(shared.jsonOption())
    .action(act);
}

async function act(
  files: string[],
  { critic, json, dryRun, list, undo, ...options }: Flags,
  command: Command,
): Promise<void> {
  if ((list || undo) && files.length > 0) command.error("error: --list and --undo take no file.");
  if (list) return printImports(options.project, json);
  if (undo) {
    const { undoImport } = await import("../../app/import/undo.js");
    const outcome = await undoImport({ ...options, number: undo === true ? undefined : undo, onNote: warn });
    return json ? printJson(outcome) : undefined;
  }
  const { importFiles, previewImport } = await import("../../app/import/import.js");
  if (dryRun) return (json ? printJson : print)(await previewImport(files, options));
  const { reportWork } = await import("../report-work.js");
  await reportWork({ project: options.project, json }, (watcher) =>
    importFiles(files, { ...options, critics: critic, ...watcher }),
  );
}

async function printImports(project: string, json?: boolean): Promise<void> {
  const imports = await (await import("../../app/import/history.js")).listImports({ project });
  if (json) return printJson(imports);
  print(
    imports.map(
      ({ number, at, by, files, undone }) =>
        `${number}  ${at}  ${by}  ${files.join(", ")}${undone ? `  (undone by ${undone.by})` : ""}`,
    ),
  );
}
