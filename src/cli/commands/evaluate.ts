import { type Command, Option } from "commander";
import type { EvaluateVotesOptions } from "../../app/votes/evaluate.js";
import type { EvaluationFiles } from "../../app/votes/evaluation-files.js";
import { DEFAULTS } from "../../evaluation/settings.js";
import { METHOD_NAMES, type MethodName } from "../../fusion/methods.js";
import { each, jsonOption, number, projectOption, weightsOption, wholeNumber } from "../options.js";
import { print, printJson, warn } from "../output.js";
import { withProject } from "../with-project.js";
import { METHODS_HELP, RUNS_FILE_OPTION } from "./fuse.js";

interface Flags extends Omit<EvaluateVotesOptions, "methods">, EvaluationFiles {
  method?: MethodName[];
  weights?: string;
  project: string;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .argument("[votes]", "a labelled vote table (default: the project's own decisions)")
    .option(...RUNS_FILE_OPTION)
    .addOption(
      new Option("--method <name...>", "fusion methods to compare with uniform (default: all)").choices(METHOD_NAMES),
    )
    .addOption(weightsOption())
    .option("--at <k...>", "depths to report besides kM and kR", each(wholeNumber))
    .option("--beta <b>", "how much more recall counts than precision, in F", number, DEFAULTS.beta)
    .option(
      "--cost-ratio <r>",
      "the cost of a missed requirement relative to a needless read, in Jw",
      number,
      DEFAULTS.costRatio,
    )
    .option("--replicates <n>", "the number of bootstrap replicates", wholeNumber, DEFAULTS.replicates)
    .option("--seed <n>", "the bootstrap's random seed", number, DEFAULTS.seed)
    .option("--report <file>", "write the tables and figures as one HTML page")
    .option("--figures <dir>", "write each figure as SVG")
    .option("--depths <file>", "write the metrics at every depth as CSV")
    .addOption(projectOption())
    .addOption(jsonOption())
    .addHelpText("after", METHODS_HELP)
    .action(run);
}

async function run(votes: string | undefined, flags: Flags): Promise<void> {
  const { evaluateVotes } = await import("../../app/votes/evaluate.js");
  const source = votes ?? (await withProject({ project: flags.project }, (project) => project.voteTable()));
  const evaluation = await evaluateVotes(source, { ...flags, methods: flags.method });
  if (flags.report || flags.figures || flags.depths) {
    const { writeEvaluation } = await import("../../app/votes/evaluation-files.js");
    const inputs = [votes, flags.runsFile, flags.weights].filter((path) => path !== undefined);
    const written = await writeEvaluation(evaluation, flags, { folder: flags.project, inputs });
    warn(written.map((path) => `Wrote ${path}`));
  }
  if (flags.json) return printJson({ ...evaluation, series: undefined });
  print((await import("../views/evaluation.js")).evaluationView(evaluation));
}
