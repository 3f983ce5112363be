import { Argument, type Command, Option } from "commander";
import { IMPLEMENTATIONS, PRIORITIES } from "../../domain/candidate.js";
import { describeDecision } from "../../review/describe.js";
import { type DecideFlags, KINDS, type Kind, requestFor } from "../decision-kinds.js";
import { byOption, jsonOption, projectOption } from "../options.js";
import { print, printJson } from "../output.js";
import { type ProjectFlags, withProject } from "../with-project.js";

const NONE = "none";

export function define(command: Command): void {
  const usages = Object.entries(KINDS).map(
    ([kind, [id, rest, does]]) => `  ${`${id} ${kind} ${rest}`.padEnd(40)}${does}`,
  );
  command
    .argument("<id>", "a candidate or requirement; for some kinds, a control or a parameter")
    .addArgument(new Argument("<kind>").choices(Object.keys(KINDS)))
    .argument("[with...]", "the other candidate, or statements")
    .option("--text <text>", "the wording, note or value")
    .option("--reason <reason>", "why")
    .option("--title <title>", "a short title")
    .option("--verification <text>", "how to verify it")
    .addOption(new Option("--priority <priority>").choices([...PRIORITIES, NONE]))
    .option("--owner <name>", `who is to implement it, or "${NONE}"`)
    .addOption(new Option("--implementation <status>").choices([...IMPLEMENTATIONS, NONE]))
    .addOption(byOption())
    .addOption(projectOption())
    .addOption(jsonOption())
    .addHelpText("after", `\nKinds:\n${usages.join("\n")}`)
    .action(
      async (
        id: string,
        kind: Kind,
        others: string[],
        { by, ...flags }: ProjectFlags & DecideFlags & { by?: string },
      ) => {
        const decisions = await withProject(flags, (project) => {
          const isControl = project.controls().some((control) => control.id === id);
          return project.decide(requestFor({ id, kind, others, isControl }, flags), { by });
        });
        if (flags.json) printJson(decisions);
        else print(decisions.map(describeDecision));
      },
    );
}
