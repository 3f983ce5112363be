import { type Command, Option } from "commander";
import type { CheckOptions } from "../../app/check.js";
import { PRIORITIES } from "../../domain/candidate.js";
import * as shared from "../options.js";
import { print, printJson, warn } from "../output.js";

export function define(command: Command): void {
  command
    .argument("<file>", "made by `export --format json`")
    .option("--baseline <name>", "fail on any difference from this baseline, or from its JSON export")
    .addOption(
      new Option("--verified <priority>", "require passing evidence at this priority and above").choices([
        ...PRIORITIES,
        "all",
      ]),
    )
    .addOption(shared.systemOption())
    .addOption(shared.controlsOption())
    .addOption(shared.selectOption())
    .addOption(shared.catalogOption())
    .addOption(shared.trustOption())
    .option("-p, --project <dir>", "the folder of reqfuse.yaml (default: the file's, or the current one)")
    .addOption(shared.jsonOption())
    .action(async (file: string, flags: CheckOptions & { json?: boolean }) => {
      const problems = await (await import("../../app/check.js")).check(file, { ...flags, onNote: warn });
      if (flags.json) printJson(problems);
      else print(problems.length > 0 ? problems.map(({ message }) => message) : `${file} passes.`);
      if (!flags.json && problems.some(({ kind }) => kind === "doubtful-wording"))
        warn('To keep a wording despite its warnings, run "reqfuse decide ID keep-wording", and export again.');
      if (problems.length > 0) process.exitCode = 1;
    });
}
