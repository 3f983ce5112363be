import type { Command } from "commander";
import type { PendingChange } from "../../app/change/pending.js";
import { unique } from "../../domain/collections.js";
import { ReqfuseError } from "../../domain/errors.js";
import { formatList } from "../../domain/wording.js";
import { describeDecision } from "../../review/decision.js";
import { canonicalId } from "../../review/ids.js";
import { byOption, jsonOption, projectOption } from "../options.js";
import { print, printJson, warn } from "../output.js";
import { type ProjectFlags, withProject } from "../with-project.js";

interface Flags extends ProjectFlags {
  apply?: string[];
  by?: string;
}

export function define(command: Command): void {
  command
    .option("--apply <id...>", 'apply the proposals for these ids; "all" skips contradictions')
    .addOption(byOption())
    .addOption(projectOption())
    .addOption(jsonOption())
    .action(({ apply, by, ...flags }: Flags) =>
      withProject(flags, async (project) => {
        const pending = project.changes();
        if (!apply)
          return flags.json ? printJson(pending) : print((await import("../views/changes.js")).changesView(pending));
        const requests = unique(apply.flatMap((id) => itemsNamed(id, pending.items))).flatMap(proposedFor);
        const decisions = await project.decide(requests, { by });
        if (flags.json) return printJson(decisions);
        print(decisions.map(describeDecision));
        const left = project.changes().items.flatMap(({ requirement }) => requirement ?? []);
        if (left.length > 0) warn(`Still to review: ${formatList(left)}.`);
      }),
    );
}

const proposedFor = ({ proposal, ways }: PendingChange) => (proposal && ways[proposal.action]) ?? [];

/** "all" skips contradictions, which must be named by id. */
function itemsNamed(id: string, items: PendingChange[]): PendingChange[] {
  if (id === "all") {
    const plain = items.filter((item) => proposedFor(item).length > 0 && !item.proposal?.contradiction);
    if (plain.length > 0) return plain;
    throw new ReqfuseError(
      'Nothing is left for "all" to apply. "reqfuse changes" lists the rest, which you must name by id.',
    );
  }
  const item = items.find(({ candidate, requirement }) => id === candidate || canonicalId(id) === requirement);
  if (!item) throw new ReqfuseError(`There is no change to review for ${id}.`, { code: "not-found" });
  if (proposedFor(item).length > 0) return [item];
  const ways = item.requirement ? "Confirm, edit or retire" : "Accept or reject";
  throw new ReqfuseError(`There is nothing to apply to ${id}. ${ways} it with "reqfuse decide".`);
}
