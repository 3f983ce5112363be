import { existsSync } from "node:fs";
import { openProject, run } from "../../src/index.js";
import { sum } from "../../src/stats/descriptive.js";
import { shared } from "../../test/support/shared.js";

export interface Sample {
  queue: { text: string }[];
  mainWords: number;
  calls: number;
}

/** Drafts a key's system with the default settings. The drafter gets its description and controls, and never the key. */
export async function draftSample(key: string, drafter: string, project: string): Promise<Sample> {
  const controls = shared("keys", key, "controls.csv");
  const { calls, problems } = await run({
    project,
    system: [shared("keys", key, "system.md")],
    controls: existsSync(controls) ? controls : undefined,
    models: [drafter],
  });
  if (problems.length > 0) throw new Error(problems.join("\n"));
  const drafted = await openProject(project);
  const queue = drafted.queue();
  drafted.close();
  const main = queue.filter(({ section }) => section === "main");
  return { queue, mainWords: sum(main.map(({ text }) => text.split(/\s+/).length)), calls: calls.done };
}
