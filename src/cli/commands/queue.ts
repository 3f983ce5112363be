import { type Command, Option } from "commander";
import { PRIORITIES, STATUSES } from "../../domain/candidate.js";
import type { QueueFilter } from "../../ranking/filter.js";
import * as shared from "../options.js";
import { print, printJson, warn } from "../output.js";
import { type ProjectFlags, withProject } from "../with-project.js";

export function define(command: Command): void {
  command
    .addOption(shared.methodOption())
    .addOption(shared.weightsOption())
    .option("--top <n>", "only the first n", shared.wholeNumber)
    .option("--min-score <s>", "only those that score at least s", shared.number)
    .option("--control <id>", "only those of one control")
    .option("--element <name>", "only those that concern one element, by its id or name")
    .option("--threat <name>", "only those that address one threat, by its id or title")
    .addOption(new Option("--severity <severity...>", "only those with one of these severities").choices(PRIORITIES))
    .option("--sample", "only the random sample that the stopping advice asks for")
    .addOption(new Option("--status <status...>", "only those with one of these statuses").choices(STATUSES))
    .addOption(shared.projectOption())
    .addOption(shared.jsonOption())
    .action(async (flags: ProjectFlags & QueueFilter) => {
      const [items, system] = await withProject(flags, (project) => {
        if (project.rankingNote) warn(`note: ${project.rankingNote}`);
        return [project.queue(flags), project.system()] as const;
      });
      if (flags.json) return printJson(items);
      print(items.length > 0 ? (await import("../views/queue.js")).queueView(items, system) : "No candidates.");
    });
}
