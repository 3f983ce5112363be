import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ReqfuseError } from "../domain/errors.js";
import type { Reply } from "../domain/question.js";
import { packagePath } from "../files/package-path.js";
import { createReplayPool } from "../models/replay.js";
import { STORE_FILE } from "../store/local/file.js";
import { hasStore } from "../store/local/open.js";
import { CONFIG_FILE } from "./config/layout.js";
import type { Outcome } from "./project/outcome.js";
import type { Observer } from "./run/progress.js";
import { runWith } from "./run/run.js";

const EXAMPLE = packagePath("examples/clinic/");
const FILES = [CONFIG_FILE, "system.md", "controls.csv"];

/** Makes the bundled example a project in `folder`. Recorded replies answer its prompts, so it needs no key or server. */
export async function runExample(folder: string, observer: Observer = {}): Promise<Outcome> {
  const theirs = (name: string): boolean =>
    existsSync(join(folder, name)) && !readFileSync(join(folder, name)).equals(readFileSync(join(EXAMPLE, name)));
  const clash =
    FILES.find(theirs) ?? (hasStore(folder) && !existsSync(join(folder, CONFIG_FILE)) ? STORE_FILE : undefined);
  if (clash) {
    throw new ReqfuseError(
      `${join(folder, clash)} is not part of the example. Name an empty folder with --project, or open this one with "reqfuse review".`,
    );
  }
  for (const name of FILES) cpSync(join(EXAMPLE, name), join(folder, name), { force: false });
  const lines = readFileSync(join(EXAMPLE, "replies.jsonl"), "utf8").trim().split("\n");
  const recorded = lines.map((line): Reply => JSON.parse(line));
  // Nothing leaves this process, so there is nothing to consent to or to list.
  const offline = { consent: () => [], onAccess: undefined };
  return runWith((options) => createReplayPool(recorded, options), { ...observer, ...offline, project: folder });
}
