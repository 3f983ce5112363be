import { type Command, InvalidArgumentError, Option } from "commander";
import type { GapsFocus } from "../../app/run/gaps.js";
import type { RunRequest } from "../../app/run/prepare.js";
import type { Parameters } from "../../domain/blanks.js";
import { VIEWPOINTS } from "../../domain/statement.js";
import { CHAIN_NAMES } from "../../drafting/chain.js";
import { PROVIDERS } from "../../models/providers.js";
import * as shared from "../options.js";
import { print, printJson } from "../output.js";

interface Flags extends Omit<RunRequest, "models" | "critics" | "parameters" | "temperatures" | "gaps">, GapsFocus {
  gaps?: boolean;
  project: string;
  model?: string[];
  critic?: string[];
  parameter?: Parameters;
  temperatures?: number[];
  dryRun?: boolean;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .description(
      "Draft what is not drafted yet, merge and rank. Options are saved to reqfuse.yaml, so a bare `run` resumes.",
    )
    .argument("[system...]", "the system description: files or folders")
    .option("--allow-secrets <ids...>", "allow text that only looks like a secret, by the ids in the error message")
    .addOption(shared.controlsOption())
    .addOption(shared.selectOption())
    .addOption(shared.catalogOption())
    .addOption(shared.sheetOption())
    .addOption(shared.columnsOption())
    .addOption(shared.updatesOption())
    .option("--model <spec...>", `provider:name[@URL], where provider is one of ${Object.keys(PROVIDERS).join(", ")}`)
    .option(
      "--runs <n>",
      "runs per model: of each viewpoint (default: 1), or of a chain (default: 3)",
      shared.wholeNumber,
    )
    .option("--temperatures <t...>", "one more run per model at each temperature", shared.each(shared.number))
    .option("--parameter <name=value...>", "values that models must use, and never invent", parameter)
    .addOption(
      new Option(
        "--chain <name>",
        "viewpoints (the default), or the paper's one or three calls per control and run",
      ).choices(CHAIN_NAMES),
    )
    .addOption(
      new Option("--viewpoints <name...>", "the viewpoints that each model drafts from (default: all)").choices(
        VIEWPOINTS,
      ),
    )
    .option("--gaps", "look only for requirements that are still missing")
    .addOption(new Option("--control <id>", "look for gaps under this control").implies({ gaps: true }))
    .addOption(new Option("--element <name>", "look for gaps at this element").implies({ gaps: true }))
    .addOption(new Option("--threat <id>", "look for gaps against this threat").implies({ gaps: true }))
    .option("--merger <spec>", 'the model that merges (default: the first), or "text"')
    .addOption(shared.criticOption())
    .option("--screen", "first set aside the controls that do not apply")
    .option("--no-screen", "draft every selected control")
    .option("--redraft", "after the description changes, redraft everything instead of only assessing the change")
    .addOption(shared.concurrencyOption())
    .addOption(shared.timeoutOption())
    .addOption(shared.budgetOption())
    .addOption(shared.trustOption())
    .option("--dry-run", "show the calls, tokens, cost, files and hosts, and send nothing")
    .addOption(shared.projectOption())
    .addOption(shared.jsonOption())
    .action(act);
}

async function act(
  system: string[],
  { model, critic, parameter: parameters, dryRun, json, gaps, control, element, threat, ...rest }: Flags,
): Promise<void> {
  const request = {
    ...rest,
    system,
    models: model,
    critics: critic,
    parameters,
    gaps: gaps && { control, element, threat },
  };
  if (dryRun) {
    const [{ estimate }, { estimateView }] = await Promise.all([
      import("../../app/run/estimate.js"),
      import("../views/estimate.js"),
    ]);
    const estimated = await estimate(request);
    return json ? printJson(estimated) : print(estimateView(estimated));
  }
  const [{ run }, { reportAdditions, reportWork }] = await Promise.all([
    import("../../app/run/run.js"),
    import("../report-work.js"),
  ]);
  const report = gaps ? reportAdditions : reportWork;
  await report({ project: rest.project, json }, (watcher) => run({ ...request, ...watcher }));
}

function parameter(text: string, earlier: Parameters = {}): Parameters {
  const [, name, value] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (!name || !value) throw new InvalidArgumentError('Write it as in "lockout threshold=5 attempts".');
  return { ...earlier, [name.trim()]: value.trim() };
}
