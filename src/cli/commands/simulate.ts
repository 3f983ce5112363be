import type { Command } from "commander";
import { plural } from "../../domain/wording.js";
import * as shared from "../options.js";
import { print, printJson, warn } from "../output.js";
import { type ProjectFlags, withProject } from "../with-project.js";

export function define(command: Command): void {
  command
    .requiredOption("--judgments <file>", "a JSON Lines file with the id, label and requirements of each statement")
    .addOption(shared.methodOption())
    .addOption(shared.weightsOption())
    .addOption(shared.projectOption())
    .addOption(shared.jsonOption())
    .action(async (flags: ProjectFlags & { judgments: string }) => {
      const met = await withProject(flags, (project) => project.simulate(flags.judgments));
      const unjudged = met.filter(({ status }) => status === "deferred").length;
      if (unjudged > 0) warn(`note: Deferred ${plural(unjudged, "candidate")} whose lead has no judgment.`);
      if (flags.json) printJson(met);
      else print((await import("../views/simulation.js")).simulationView(met));
    });
}
