// A project's life. Every count grows at once, so that a cost of one count times another shows too.
import { join } from "node:path";
import * as reqfuse from "reqfuse";
import { scratchFolder } from "../support/measure.js";
import { throughCli, throughHttp, throughMcp } from "./doors.js";
import { startDrafter } from "./drafter.js";
import { controlRows, csv, markdown, type Section, saverIn, sections, threatModel } from "./files.js";
import { Prose } from "./prose.js";
import { exportAndImport } from "./round-trips.js";
import { requireNoProblems, type Scenario } from "./scenario.js";

/** The usual size is 50 requirements of 70 candidates, 20 passages, 5 parameters, and 10 controls, elements and threats. */
export const lifecycle: Scenario = async (scale, time) => {
  const [prose, folder] = [new Prose(), scratchFolder()];
  const save = saverIn(folder);
  const here = { project: folder };
  const parts = sections(prose, 10 * scale);
  const kept = [save("system.md", markdown(parts)), save("model.otm", threatModel(prose, 10 * scale))];
  const system = [...kept, save("annex.md", markdown(sections(prose, scale)))];
  const catalogue = (name: string, count: number) => save(`${name}.csv`, csv(controlRows(prose, count, name)));
  const mock = await startDrafter(prose, scale);
  const model = { model: mock.spec(), viewpoints: ["controls"], contextTokens: 1_000_000, replyTokens: 32_000 };
  save("reqfuse.yaml", JSON.stringify({ models: [model], merger: "text", screen: false }));
  const first = { ...here, system, controls: catalogue("C", 10 * scale), trust: true };
  await time("Estimate", () => reqfuse.estimate(first));
  requireNoProblems(await reqfuse.run(first));

  const project = await reqfuse.openProject(folder);
  const decide = (name: string, requests: reqfuse.DecisionRequest[]) => time(name, () => project.decide(requests));
  const each = (name: string, ids: string[], request: (candidate: string) => reqfuse.DecisionRequest) =>
    decide(name, ids.map(request));
  const ids = project.queue({ top: 50 * scale }).map(({ id }) => id);
  const fifth = ids.filter((_, index) => index % 5 === 0);
  await each("Accept all", ids, (candidate) => ({ kind: "accept", candidate }));
  await each("Set all owners", ids, (candidate) => ({ kind: "set", candidate, owner: prose.pick(["Ops", "Web"]) }));
  await decide("Undo that", [{ kind: "undo" }]);
  await each("Edit a fifth", fifth, (candidate) => ({ kind: "edit", candidate, text: prose.requirement() }));
  const names = (await time("List parameters", () => project.parameters())).map(({ name }) => name);
  await each("Set all parameters", names, (name) => ({ kind: "parameter", name, value: `${prose.below(90)} days` }));
  await decide("Add a threat", [{ kind: "threat", title: "Theft of a server", elements: ["E1"] }]);
  await time("System model and coverage", () => project.system());
  await time("Check", () => project.check());
  await time("Freeze a baseline", () => project.baseline("v1"));
  await time("Approve it", () => project.approve("v1", { role: "CISO" }));

  await exportAndImport(project, prose, time);
  await throughMcp(project, prose, time);

  const edited = ([heading, opening]: Section): Section => [
    heading,
    `${opening} ${prose.sentence()}`,
    prose.paragraph(),
  ];
  save("system.md", markdown(parts.map((part, index) => (index % 5 === 0 ? edited(part) : part))));
  await time("Design change: what is stale", () => project.refresh().then(() => project.changes()));
  await time("Design change: run", () => reqfuse.run({ ...here, system: kept }).then(requireNoProblems));
  await project.refresh();
  const confirmations = project.changes().items.flatMap(({ ways }) => ways.keep ?? []);
  await decide("Design change: confirm all", confirmations);
  await time("Diff, as DOCX", async () => reqfuse.exportDiff(await project.diff("v1"), "docx"));

  // A model sets every requirement against every new control, so this run is not timed.
  requireNoProblems(await reqfuse.run({ ...here, controls: catalogue("S", 2 * scale) }));
  await project.refresh();
  const mappings = await time("List mappings", () => project.mappings());
  const traces = mappings.map(({ candidate, control }) => ({ kind: "trace" as const, candidate, control }));
  await decide("Confirm all mappings", traces);
  project.close();
  await mock.close();

  await throughCli(folder, time);
  await throughHttp(folder, time);
  await time("Reuse the baseline", () => reqfuse.reuse(folder, { baseline: "v1", project: scratchFolder() }));
  const archive = save("out/project.zip", await time("Pack", () => reqfuse.packProject(here)));
  await time("Unpack", () => reqfuse.unpackProject(archive, join(scratchFolder(), "copy")));
  await time("Purge a file", () => reqfuse.purge(here));
  catalogue("C", 10 * scale);
  await time("Catalogue change: estimate", () => reqfuse.estimate(here));
};
