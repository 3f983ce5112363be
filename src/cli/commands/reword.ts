import { type Command, Option } from "commander";
import type { ProposedRewording, RewordOptions } from "../../app/project/rewording.js";
import { describeAccess } from "../../domain/access.js";
import * as shared from "../options.js";
import { bold, dim, type OutputLine, print, printJson, warn, wrapped } from "../output.js";
import { markedDiff } from "../views/diff.js";
import { type ProjectFlags, withProject } from "../with-project.js";

type Flags = ProjectFlags & RewordOptions & { accept?: boolean; by?: string };

export function define(command: Command): void {
  command
    .argument("<id>", "a requirement")
    .addOption(new Option("--aim <aim>", "default: split if it holds two obligations").choices(["testable", "split"]))
    .option("--model <spec>", "default: the project's merger, or its first model")
    .option("--accept", "accept the proposal (one that you have already seen is reused)")
    .addOption(shared.budgetOption())
    .addOption(shared.trustOption())
    .addOption(shared.byOption())
    .addOption(shared.projectOption())
    .addOption(shared.jsonOption())
    .action((id: string, flags: Flags) =>
      withProject(flags, async (project) => {
        const { aim, model, budget, trust, by } = flags;
        const onAccess: RewordOptions["onAccess"] = (access) => warn(access.map(describeAccess));
        const proposal = await project.proposeRewording(id, { aim, model, budget, trust, onAccess });
        const decisions = flags.accept ? await project.decide(proposal.requests, { by }) : [];
        if (flags.json) return printJson({ ...proposal, decisions });
        print([...proposalView(proposal), ...(await import("../views/decision.js")).decisionsView(decisions)]);
        if (!flags.accept) warn("Nothing has changed. To accept this proposal, run the command again with --accept.");
      }),
    );
}

const proposalView = ({ requirement, model, parts }: ProposedRewording): OutputLine[] =>
  parts.flatMap(({ title, diff, verification, doubts }, index) => [
    bold(`${index === 0 ? requirement : "A new requirement"}, as ${model} would word it`),
    ...wrapped(markedDiff(diff), 2),
    ...[
      title && `title: ${title}`,
      verification && `verification: ${verification}`,
      ...doubts.map(({ message }) => `warning: ${message}`),
    ]
      .flatMap((line) => (line ? wrapped(line, 2) : []))
      .map(dim),
  ]);
