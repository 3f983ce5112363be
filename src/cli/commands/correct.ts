import type { Command } from "commander";
import { byOption, jsonOption, projectOption } from "../options.js";
import { print, printJson } from "../output.js";

interface Flags {
  project: string;
  restore?: boolean;
  by?: string;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .argument("<figure>", 'its id, as "reqfuse describe" lists it')
    .argument("[text]", 'what the figure says; "" leaves it out')
    .option("--restore", "go back to the model's reading")
    .addOption(byOption())
    .addOption(projectOption())
    .addOption(jsonOption())
    .action(async (figure: string, text: string | undefined, { restore = false, json, ...rest }: Flags) => {
      if (restore === (text !== undefined))
        command.error("Give either the figure's text or --restore.", { exitCode: 2 });
      const { correctFigure } = await import("../../app/description/correct-figure.js");
      const transcript = await correctFigure({ ...rest, figure, text: text ?? null });
      if (json) printJson(transcript);
      else print(`${restore ? "Restored" : "Corrected"} figure ${figure}. "reqfuse run" drafts for the change.`);
    });
}
