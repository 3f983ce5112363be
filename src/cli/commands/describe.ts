import type { Command } from "commander";
import { placeOf, secretText } from "../../domain/description.js";
import { plural } from "../../domain/wording.js";
import { jsonOption, projectOption, trustOption } from "../options.js";
import { bold, dim, print, printJson, warn } from "../output.js";

export function define(command: Command): void {
  command
    .argument("[system...]", "files or folders (default: the project's description)")
    .addOption(trustOption())
    .addOption(projectOption())
    .addOption(jsonOption())
    .action(async (system: string[], { json, ...rest }: { project: string; trust?: boolean; json?: boolean }) => {
      const { describe } = await import("../../app/description/describe.js");
      const preview = await describe({ ...rest, system });
      const { passages, omissions, figures, files, secrets } = preview;
      warn(
        secrets.map((secret) => `A run would stop, because the description seems to contain ${secretText(secret)}.`),
      );
      if (json) return printJson(preview);
      const section = (title: string, lines: string[]) =>
        lines.length > 0 ? [bold(title), ...lines.map((line) => `- ${line}`), ""] : [];
      print([
        ...passages.flatMap((passage, index) => [bold(`[P${index + 1}] ${placeOf(passage)}`), passage.text, ""]),
        ...section(
          "Figures",
          figures.map((figure) => [figure.id, placeOf(figure), figure.label].filter(Boolean).join("  ")),
        ),
        ...section("Left out", omissions),
        dim(`${plural(passages.length, "passage")} from ${plural(files.length, "file")}`),
      ]);
    });
}
