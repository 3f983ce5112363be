import { exportDiff, importFiles, openProject, purge } from "reqfuse";
import { scratchFolder } from "../support/measure.js";
import { csv, markdown, saverIn, sections } from "./files.js";
import { Prose, times } from "./prose.js";
import type { Scenario } from "./scenario.js";

/** 50 requirements throughout. The usual size is one baseline, one version of the description, and one sentence. */
export const ageing: Scenario = async (scale, time) => {
  const [prose, folder] = [new Prose(), scratchFolder()];
  const save = saverIn(folder);
  const parts = sections(prose, 10);
  const team = save("team.csv", csv([["text"], ...times(50, () => [prose.requirement()])]));
  await importFiles([team], { project: folder, system: [save("system.md", markdown(parts))] });
  const project = await openProject(folder);
  const ids = project.queue().map(({ id }) => id);
  await project.decide(ids.map((candidate) => ({ kind: "accept", candidate })));

  await time("Edit the description and freeze, each time", async () => {
    for (let version = 1; version <= scale; version++) {
      save("system.md", markdown(parts.with(0, [prose.title(), prose.paragraph()])));
      await project.refresh();
      await project.baseline(`v${version}`);
    }
  });
  await time("Purge every version", () => purge({ project: folder, files: ["system.md"] }));

  const [candidate = ""] = ids;
  const text = times(scale, prose.requirement).join(" ");
  await time("Edit one long text", () => project.decide({ kind: "edit", candidate, text }));
  await time("Check its wording", () => project.check());
  await time("Diff it", async () => exportDiff(await project.diff("v1"), "html"));
  project.close();
};
