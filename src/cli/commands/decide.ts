import { Argument, type Command, Option } from "commander";
import type { Project } from "../../app/project/project.js";
import { IMPLEMENTATIONS, PRIORITIES } from "../../domain/candidate.js";
import { EVIDENCE_RESULTS } from "../../domain/evidence.js";
import type { Decision, DecisionRequest, KindName } from "../../review/decision.js";
import { REJECTION_KINDS } from "../../review/rejection-kinds.js";
import { type DecideFlags, KINDS, NONE, requestsFor } from "../decision-kinds.js";
import { byOption, jsonOption, projectOption } from "../options.js";
import { print, printJson, warn } from "../output.js";
import { addSystemOptions } from "../system-kinds.js";
import { type ProjectFlags, withProject } from "../with-project.js";

type Flags = ProjectFlags & Omit<DecideFlags, "file"> & { file?: string; dryRun?: boolean; yes?: boolean };

export function define(command: Command): void {
  const usages = Object.entries(KINDS).map(
    ([
      kind,
      {
        help: [id, rest, does],
      },
    ]) => `  ${`${id} ${kind} ${rest}`.padEnd(38)}  ${does}`,
  );
  command
    .argument("<id>", "a candidate or requirement; for some kinds, a control, a parameter or a part of the system")
    .addArgument(new Argument("<kind>").choices(Object.keys(KINDS)))
    .argument("[with...]", "the other candidate, or statements")
    .option("--text <text>", "the wording, note or value")
    .option(
      "--reason <reason>",
      "the reason; exported, except for accept, reject, defer, duplicate-of and keep-wording",
    )
    .addOption(new Option("--as <kind>", "the kind of rejection").choices(REJECTION_KINDS))
    .option("--title <title>", `a short title, or "${NONE}"`)
    .option("--rationale <text>", `why it is needed, or "${NONE}"`)
    .option("--verification <text>", `how to verify it, or "${NONE}"`)
    .option("--same-meaning", "the meaning is unchanged, so keep its implementation status and duplicates")
    .option("--dismiss <statement...>", "other wordings of it that you have read, and that add nothing")
    .option("--adopt", "use the lead's wording, even if a person has edited or accepted the current one")
    .addOption(new Option("--priority <priority>").choices([...PRIORITIES, NONE]))
    .option("--owner <name>", `who implements it or owns its risk, or "${NONE}"`)
    .addOption(new Option("--implementation <status>").choices([...IMPLEMENTATIONS, NONE]))
    .option("--only <id...>", "change a parameter only in these requirements")
    .option("--rename <name>", "a parameter's new name, or the one that it is to join")
    .option("--partial", "the requirement meets only a part of the control")
    .addOption(
      new Option("--full", "the requirement meets the whole control, whatever the model proposed").conflicts("partial"),
    )
    .option("--in-document", "put the note in the exports")
    .option("--review-by <day>", "the review date of an accepted risk, as YYYY-MM-DD")
    .addOption(new Option("--result <result>", "what the evidence shows").choices(EVIDENCE_RESULTS))
    .option("--link <url>", "where the evidence is")
    .option("--file <path>", "an evidence file; only its name and hash are stored")
    .option("--test <name>", "the automated test that gave the result")
    .option("--role <role>", "your role as approver");
  addSystemOptions(command)
    .option("--dry-run", "show what it would do, and decide nothing")
    .option("-y, --yes", "change a parameter's wordings without asking")
    .addOption(byOption())
    .addOption(projectOption())
    .addOption(jsonOption())
    .addHelpText("after", `\nKinds:\n${usages.join("\n")}`)
    .action(async (id: string, kind: KindName, others: string[], flags: Flags) => {
      const file =
        flags.file === undefined
          ? undefined
          : await (await import("../../app/evidence-file.js")).evidenceFile(flags.file);
      const { checkFlags } = await import("../check-flags.js");
      const decisions = await withProject(flags, (project) => {
        const isControl = project.controls().some((control) => control.id === id);
        const requests = requestsFor({ id, kind, others, isControl }, { ...flags, file });
        for (const request of requests) checkFlags(request, flags);
        return carryOut(project, requests, flags);
      });
      if (flags.json) printJson(decisions);
      else print((await import("../views/decision.js")).decisionsView(decisions));
      warn((await import("../views/decision.js")).hintsOn(decisions));
      if (flags.dryRun || decisions.length === 0) warn("Nothing was decided.");
    });
}

async function carryOut(
  project: Project,
  requests: DecisionRequest[],
  { by, dryRun, yes }: Flags,
): Promise<Decision[]> {
  const [request] = requests;
  const actor = request?.kind === "suggest" ? ({ kind: "agent" } as const) : undefined;
  if (dryRun) return project.preview(requests, { by, actor });
  if (request?.kind !== "parameter" || yes || !process.stdin.isTTY || !process.stderr.isTTY)
    return project.decide(requests, { by, actor });

  const { blankName } = await import("../../domain/blanks.js");
  const listed = project.parameters().find(({ name }) => name === blankName(request.name));
  const seen = project.revision;
  warn((await import("../views/decision.js")).decisionsView(await project.preview(requests, { by })));
  const uses = listed?.uses.map(({ candidate }) => candidate);
  return (await confirmed("Make these changes?")) ? project.decide({ ...request, uses }, { by, seen }) : [];
}

async function confirmed(question: string): Promise<boolean> {
  const { createInterface } = await import("node:readline/promises");
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question(`${question} [y/N] `).catch(() => "");
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}
