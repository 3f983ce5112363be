import type { Command } from "commander";
import type { FuseVotesOptions } from "../../app/votes/fuse.js";
import { DEFAULT_METHOD, METHODS } from "../../fusion/methods.js";
import { jsonOption, methodOption, weightsOption } from "../options.js";
import { print, printJson, warn } from "../output.js";

export const RUNS_FILE_OPTION = ["--runs-file <file>", "a table of run, configuration and model"] as const;

export const METHODS_HELP = `\nMethods:\n${METHODS.map(({ name, summary }) => `  ${name.padEnd(13)}${summary}`).join("\n")}`;

export function define(command: Command): void {
  command
    .argument("<votes>", "CSV, TSV or XLSX: a column of 1 and 0 per run, or a row per candidate, run and vote")
    .option(...RUNS_FILE_OPTION)
    .addOption(methodOption())
    .addOption(weightsOption())
    .addOption(jsonOption())
    .addHelpText(
      "after",
      `${METHODS_HELP}\n\nThe default is ${DEFAULT_METHOD}. --weights are applied as they are, unless --method is adaptive.`,
    )
    .action(async (votes: string, flags: FuseVotesOptions & { json?: boolean }) => {
      const fused = await (await import("../../app/votes/fuse.js")).fuseVotes(votes, flags);
      if (fused.note) warn(`note: ${fused.note}`);
      if (flags.json) return printJson(fused);
      print((await import("../views/fusion.js")).fusionView(fused));
    });
}
