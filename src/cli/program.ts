import { readFileSync } from "node:fs";
import { Command } from "commander";
import { packagePath } from "../files/package-path.js";
import { register as check } from "./commands/check.js";
import { register as controls } from "./commands/controls.js";
import { register as decide } from "./commands/decide.js";
import { register as evaluate } from "./commands/evaluate.js";
import { register as example } from "./commands/example.js";
import { register as exportCommand } from "./commands/export.js";
import { register as fuse } from "./commands/fuse.js";
import { register as history } from "./commands/history.js";
import { register as importCommand } from "./commands/import.js";
import { register as queue } from "./commands/queue.js";
import { register as review } from "./commands/review.js";
import { register as run } from "./commands/run.js";
import { register as show } from "./commands/show.js";
import { register as simulate } from "./commands/simulate.js";
import { register as status } from "./commands/status.js";

/** In the order of the work. Each declares its options cheaply, and loads the rest only when it runs. */
const COMMANDS = [
  example,
  controls,
  run,
  importCommand,
  review,
  queue,
  show,
  decide,
  history,
  status,
  exportCommand,
  check,
  fuse,
  evaluate,
  simulate,
];

export function createProgram(): Command {
  const { version, description } = JSON.parse(readFileSync(packagePath("package.json"), "utf8"));
  const program = new Command("reqfuse").description(description).version(version).exitOverride();
  for (const register of COMMANDS) register(program);
  return program;
}
