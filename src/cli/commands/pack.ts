import type { Command } from "commander";
import { projectOption, trustOption } from "../options.js";
import { print, warn } from "../output.js";

export function define(command: Command): void {
  command
    .argument("<file>", "the zip to write")
    .addOption(trustOption())
    .addOption(projectOption())
    .action(async (file: string, flags: { project: string; trust?: boolean }) => {
      const { packProject } = await import("../../app/archive/pack.js");
      const { writeOutputs } = await import("../../app/write-outputs.js");
      await writeOutputs(new Map([[file, await packProject({ ...flags, onNote: warn })]]), { folder: flags.project });
      print(`Packed into ${file}. It is as confidential as the description.`);
    });
}
