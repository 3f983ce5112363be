import type { Command } from "commander";
import type { PendingChange } from "../../app/change/pending.js";
import { ReqfuseError } from "../../domain/errors.js";
import { describeDecision } from "../../review/decision.js";
import { byOption, jsonOption, projectOption } from "../options.js";
import { print, printJson } from "../output.js";
import { type ProjectFlags, withProject } from "../with-project.js";

interface Flags extends ProjectFlags {
  apply?: string[];
  by?: string;
}

export function define(command: Command): void {
  command
    .option("--apply <id...>", "do what is proposed for these requirements or candidates")
    .addOption(byOption())
    .addOption(projectOption())
    .addOption(jsonOption())
    .action(({ apply, by, ...flags }: Flags) =>
      withProject(flags, async (project) => {
        const pending = project.changes();
        if (!apply)
          return flags.json ? printJson(pending) : print((await import("../views/changes.js")).changesView(pending));
        const requests = apply.flatMap((id) => proposedFor(id, pending.items));
        const decisions = await project.decide(requests, { by });
        return flags.json ? printJson(decisions) : print(decisions.map(describeDecision));
      }),
    );
}

function proposedFor(id: string, items: PendingChange[]) {
  const item = items.find(({ candidate, requirement }) => id === candidate || id.toUpperCase() === requirement);
  const requests = item?.proposal && item.ways[item.proposal.action];
  if (requests) return requests;
  throw new ReqfuseError(
    `Nothing is proposed for ${id} that could be applied as it is. Settle it with "reqfuse decide".`,
  );
}
