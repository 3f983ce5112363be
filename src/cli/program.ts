import { createRequire } from "node:module";
import type * as Commander from "commander";

// Commander is CommonJS. To import it, Node would first scan it for exports, which takes a tenth of a `--help`.
const require = createRequire(import.meta.url);
const commander: typeof Commander = require("commander");

export const { CommanderError } = commander;

/** In the order of the work. A command's file declares its options, and loads the rest only when it runs. */
const COMMANDS: Record<string, { summary: string; load(): Promise<{ define(command: Commander.Command): void }> }> = {
  example: {
    summary: "run the bundled example, with no key and no server",
    load: () => import("./commands/example.js"),
  },
  describe: {
    summary: "show a description as models get it, and what is left out",
    load: () => import("./commands/describe.js"),
  },
  correct: { summary: "correct a model's reading of a figure", load: () => import("./commands/correct.js") },
  controls: { summary: "show a catalogue as it is read", load: () => import("./commands/controls.js") },
  doctor: {
    summary: "try each model with one tiny call, and say what is wrong",
    load: () => import("./commands/doctor.js"),
  },
  run: { summary: "draft, merge and rank requirements for a system", load: () => import("./commands/run.js") },
  import: {
    summary: "import drafts, the team's requirements, a worksheet or test results",
    load: () => import("./commands/import.js"),
  },
  reuse: { summary: "start from another system's baseline", load: () => import("./commands/reuse.js") },
  review: { summary: "open the workbench in a browser", load: () => import("./commands/review.js") },
  system: { summary: "show the system model, or draw it", load: () => import("./commands/system.js") },
  queue: { summary: "list the candidates, best first", load: () => import("./commands/queue.js") },
  show: { summary: "show one candidate in full", load: () => import("./commands/show.js") },
  decide: { summary: "make any decision, without a browser", load: () => import("./commands/decide.js") },
  reword: {
    summary: "have a model split a requirement, or make it testable",
    load: () => import("./commands/reword.js"),
  },
  suggestions: { summary: "list what coding agents have suggested", load: () => import("./commands/suggestions.js") },
  mappings: {
    summary: "confirm which requirements meet the controls of an added catalogue",
    load: () => import("./commands/mappings.js"),
  },
  parameters: { summary: "list the parameters, and what uses each", load: () => import("./commands/parameters.js") },
  changes: {
    summary: "review the requirements that a change to the description affects",
    load: () => import("./commands/changes.js"),
  },
  history: { summary: "list who decided what, and when", load: () => import("./commands/history.js") },
  status: { summary: "show calls, cost, coverage and when to stop", load: () => import("./commands/status.js") },
  baseline: { summary: "freeze the specification under a name", load: () => import("./commands/baseline.js") },
  approve: { summary: "approve a baseline, by name and role", load: () => import("./commands/approve.js") },
  diff: { summary: "show what has changed since a baseline", load: () => import("./commands/diff.js") },
  export: { summary: "write the specification, or the votes", load: () => import("./commands/export.js") },
  check: { summary: "check a JSON export, as a step in CI", load: () => import("./commands/check.js") },
  mcp: { summary: "serve the requirements to a coding agent", load: () => import("./commands/mcp.js") },
  purge: { summary: "erase a removed file's text from the project", load: () => import("./commands/purge.js") },
  serve: { summary: "serve many projects to a team", load: () => import("./commands/serve.js") },
  admin: { summary: "back up a server, or make a sign-in link", load: () => import("./commands/admin.js") },
  pack: { summary: "put the whole project in one file, for a server", load: () => import("./commands/pack.js") },
  unpack: { summary: "make a local project from a packed file", load: () => import("./commands/unpack.js") },
  fuse: { summary: "rank the candidates of a vote table", load: () => import("./commands/fuse.js") },
  evaluate: {
    summary: "measure the ensemble against labels, by the paper's protocol",
    load: () => import("./commands/evaluate.js"),
  },
  simulate: {
    summary: "review a copy of the project with known judgments",
    load: () => import("./commands/simulate.js"),
  },
};

function ignoreCaseOfChoices(command: Commander.Command): void {
  for (const input of [...command.options, ...command.registeredArguments]) {
    const { argChoices, parseArg } = input;
    if (!argChoices || !parseArg) continue;
    const choiceFor = (text: string): string =>
      argChoices.find((each) => each.toLowerCase() === text.toLowerCase()) ?? text;
    input.parseArg = (text, earlier) => parseArg(choiceFor(text), earlier);
  }
  command.commands.forEach(ignoreCaseOfChoices);
}

/** Only the commands that these words name get their options, so that none pays for loading the others. */
export async function createProgram(words: string[]): Promise<Commander.Command> {
  const { version, description } = require("../../package.json");
  const program = new commander.Command("reqfuse").description(description).version(version).exitOverride();
  for (const [name, { summary, load }] of Object.entries(COMMANDS)) {
    const command = program.command(name).summary(summary).description(summary);
    if (!words.includes(name)) continue;
    (await load()).define(command);
    ignoreCaseOfChoices(command);
  }
  return program;
}
