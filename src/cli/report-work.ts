import type { ImportOutcome } from "../app/import/import.js";
import type { Outcome } from "../app/project/outcome.js";
import type { Project } from "../app/project/project.js";
import { runResult } from "../domain/run-result.js";
import { plural } from "../domain/wording.js";
import { dim, type OutputLine, print, printJson, shellQuoted, warn } from "./output.js";
import { queueView } from "./views/queue.js";
import { notesView, summaryView } from "./views/status.js";
import { type Watcher, watch } from "./watch.js";
import { type ProjectFlags, withProject } from "./with-project.js";

const TOP = 10;
const ENDINGS = { failed: "The run failed: no call was answered.", incomplete: "The run is incomplete." };
/** Whoever came through npm or npx may have no `reqfuse` on their path. */
const COMMAND = process.env.npm_command ? "npx reqfuse" : "reqfuse";

type Work = (watcher: Watcher) => Promise<Outcome | ImportOutcome>;
type Listing = (project: Project, outcome: Outcome) => OutputLine[];

const topOfQueue: Listing = (project) => queueView(project.queue({ status: ["open"], top: TOP }), project.system());

/** Lists the candidates that the work adds, in place of the top of the queue, which the analyst has seen. */
export async function reportAdditions(flags: ProjectFlags, work: Work): Promise<void> {
  const known = new Set(await withProject(flags, (project) => project.queue().map(({ id }) => id)));
  await reportWork(flags, work, (project, { problems }) => {
    const added = project.queue().filter(({ id }) => !known.has(id));
    if (added.length > 0)
      return [`${plural(added.length, "new candidate")} to read.`, ...queueView(added, project.system())];
    return problems.length > 0 ? [] : ["The model found no missing requirements."];
  });
}

/** Shows progress, then the top of the queue, a summary, and exit code 1 if part of the work failed. */
export async function reportWork(flags: ProjectFlags, work: Work, list = topOfQueue): Promise<void> {
  const outcome = await watch(work);
  if (flags.json) printJson(outcome);
  else if ("addedToQueue" in outcome && !outcome.addedToQueue) print(summaryView(outcome));
  else {
    const top = await withProject(flags, (project) => list(project, outcome));
    const where = flags.project === "." ? "" : ` --project ${shellQuoted(flags.project)}`;
    const hasNothing = outcome.problems.length > 0 && outcome.candidates === 0;
    const command = outcome.stale.length > 0 ? "changes" : "review";
    const next = hasNothing ? [] : ["", dim(`Next: ${COMMAND} ${command}${where}`)];
    print([...top, "", ...summaryView(outcome), ...notesView(outcome), ...next]);
  }
  warn(outcome.problems.slice(0, TOP).map((problem) => `error: ${problem}`));
  if (outcome.problems.length > TOP) warn(`…and ${outcome.problems.length - TOP} more, which --json lists.`);
  if (outcome.problems.length === 0) return;
  process.exitCode = 1;
  const { done, failed, pending } = outcome.calls;
  const result = runResult({ done, missing: failed + pending });
  if (result !== "finished") warn(`${ENDINGS[result]} Fix the problems above, and run the same command again.`);
}
