import type { Command } from "commander";
import { jsonOption, projectOption, trustOption } from "../options.js";
import { print, printJson, warn } from "../output.js";
import type { ProjectFlags } from "../with-project.js";

type Flags = ProjectFlags & { element?: string; svg?: string };

export function define(command: Command): void {
  command
    .argument("[system...]", "show only what is drawn in these files or folders (default: the project's system model)")
    .option("--element <name>", "only one element and its neighbours, with its passages and requirements")
    .option("--svg <file>", "write the data-flow diagram to a file")
    .addOption(trustOption())
    .addOption(projectOption())
    .addOption(jsonOption())
    .action(async (system: string[], { json, svg, ...options }: Flags) => {
      const { inspectSystem, writeDiagram } = await import("../../app/project/system.js");
      const shown = await inspectSystem({ ...options, system });
      if (svg) {
        await writeDiagram(shown, svg, options.project);
        warn(`Wrote ${svg}.`);
      }
      if (json) printJson(shown.model);
      else if (!svg) print((await import("../views/system.js")).systemView(shown));
    });
}
