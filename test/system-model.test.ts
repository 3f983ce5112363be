import { appendFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, describe as group, it } from "vitest";
import { check, describe, run } from "../src/index.js";
import { cli, cliJson } from "./support/cli.js";
import { DRAWING, modelled } from "./support/modelled.js";
import { draftable, opened } from "./support/projects.js";
import { scratch } from "./support/scratch.js";

const pairs = (parts, field) => parts.map((part) => [part.id, part[field]]);

async function redraft({ project, folder, options, model }, changes) {
  Object.assign(model, changes);
  appendFileSync(options.system[0], "\n\nThe office has changed once more.\n");
  expect((await run({ project: folder, redraft: true })).problems).toEqual([]);
  await project.refresh();
  return project.system();
}

group("corrections", () => {
  it("outlive a redraft that drops a part, or lists it by its old name", async () => {
    const setup = await modelled();
    const { project, model, mock } = setup;
    await project.decide([
      { kind: "element", element: "portal", name: "Agent portal", zone: "DMZ" },
      { kind: "element", element: "E2", type: "device" },
      { kind: "element", name: "Backup vault", type: "data store" },
      { kind: "flow", from: "E2", to: "Backup vault", label: "Copies" },
      { kind: "flow", flow: "F1", label: "Manifests over TLS" },
      { kind: "threat", threat: "T1", title: "Forged manifest", severity: "critical" },
      { kind: "remove", part: "Agent" },
    ]);
    const before = mock.requests.length;
    const [portal, , agent] = model.elements;
    const system = await redraft(setup, { elements: [agent, portal, { ...portal, name: "Printer" }], flows: [] });
    expect(system.elements).toMatchObject([
      { id: "E1", name: "Agent portal", otherNames: ["Portal"], zone: "DMZ" },
      { id: "E4", name: "Printer" },
      { id: "E2", name: "Records database", kind: "device" },
      { id: "EA1", name: "Backup vault" },
    ]);
    expect(Object.fromEntries(pairs(system.flows, "label"))).toEqual({ F1: "Manifests over TLS", FA1: "Copies" });
    expect(system.threats).toMatchObject([{ id: "T1", title: "Forged manifest", severity: "critical" }, { id: "T2" }]);
    const drafts = mock.requests.slice(before).filter(({ schema }) => schema?.properties.more);
    expect(drafts.length).toBeGreaterThan(0);
    for (const { prompt } of drafts)
      expect(prompt).toContain("E1: Agent portal (application; in DMZ; also called Portal)");
  });

  it("keep a removed flow away when the model words it anew", async () => {
    const setup = await modelled();
    await setup.project.decide({ kind: "remove", part: "F1" });
    const flows = setup.model.flows.map((flow) => ({ ...flow, label: `New ${flow.label}` }));
    expect(pairs((await redraft(setup, { flows })).flows, "label")).toEqual([["F2", "New Bookings"]]);
  });

  it("join two elements with their flows and candidates, until that is undone", async () => {
    const setup = await modelled();
    const { project } = setup;
    const [original, concerned] = [project.system(), project.queue({ element: "Portal" })];
    expect(concerned.length).toBeGreaterThan(0);
    await project.decide({ kind: "join", element: "Records database", other: "Portal" });
    expect(project.queue({ element: "E2" }).map(({ id }) => id)).toEqual(
      expect.arrayContaining(concerned.map(({ id }) => id)),
    );
    const joined = await redraft(setup, {});
    expect(joined.elements).toMatchObject([{ id: "E2", otherNames: ["Portal"] }, { id: "E3" }]);
    expect(joined.flows).toMatchObject([{ from: "E3", to: "E2" }]);
    await project.decide({ kind: "undo", subject: "E1" });
    expect(pairs(project.system().flows, "to")).toEqual(pairs(original.flows, "to"));
  });

  it("rename and remove zones, also for elements that come later", async () => {
    const setup = await modelled();
    await setup.project.decide([
      { kind: "zone", zone: "office", name: "Back office" },
      { kind: "zone", zone: "Back office", name: "Head office" },
      { kind: "zone", zone: "Internet", name: "" },
    ]);
    const { elements } = setup.model;
    const system = await redraft(setup, { elements: [...elements, { ...elements[0], name: "Printer" }] });
    expect(system.elements.map(({ zone }) => zone)).toEqual(["Head office", "Head office", "", "Head office"]);
  });

  it("never give an id twice, and refuse a name that is taken", async () => {
    const { project } = await modelled();
    await project.decide({ kind: "element", name: "Kiosk" }, { by: "ada" });
    await project.decide({ kind: "undo" });
    await project.decide({ kind: "element", name: "Scanner" });
    expect(pairs(project.system().elements.slice(3), "name")).toEqual([["EA2", "Scanner"]]);
    expect(project.history()[0]).toMatchObject({ by: "ada", summary: "Added element EA1, Kiosk", undone: true });
    await expect(project.decide({ kind: "element", element: "E2", name: "PORTAL" })).rejects.toThrow(
      "already a name of E1",
    );
    await expect(project.decide({ kind: "flow", from: "E1", to: "Moon", label: "x" })).rejects.toThrow(
      'no element "Moon"',
    );
  });
});

group("an answer or a note", () => {
  it("is a passage that models get, that can be cited, and that makes its requirement stale when it changes", async () => {
    const { project, folder, options, model } = await modelled();
    await project.decide(
      [
        { kind: "answer", question: "Q1", text: "Seven years." },
        { kind: "scope-note", text: "Leave out the canteen." },
      ],
      { by: "ada" },
    );
    const { passages } = await describe({ project: folder });
    expect(passages).toEqual(project.description().passages);
    expect(passages.slice(-2)).toMatchObject([
      {
        file: "Added by the analyst",
        text: "Question: How long are records kept?\nAnswer: Seven years.",
        added: { by: "ada" },
      },
      { heading: "Note N1 on scope and focus", text: "Leave out the canteen." },
    ]);

    Object.assign(model, {
      questions: [],
      requirement: { text: "The Portal shall erase records after seven years.", passages: [`P${passages.length - 1}`] },
    });
    await run({ project: folder, redraft: true });
    await project.refresh();
    expect(project.system().questions).toEqual([
      { id: "Q1", text: "How long are records kept?", answer: "Seven years." },
    ]);
    const { id } = project.queue().find(({ text }) => text.includes("seven years"));
    await project.decide({ kind: "accept", candidate: id });
    const exported = join(folder, "spec.json");
    await project.exportTo(exported, "json");
    const stale = async (file, given) =>
      (await check(file, given)).filter((problem) => /passage/.test(JSON.stringify(problem)));
    expect(await stale(exported)).toEqual([]);
    const elsewhere = join(scratch(), "spec.json");
    cpSync(exported, elsewhere);
    expect(await stale(elsewhere, { project: scratch(), system: options.system })).toEqual([]);

    await project.decide({ kind: "answer", question: "Q1", text: "Ten years." });
    expect(project.candidate(id).changes).toMatchObject([{ after: expect.stringContaining("Ten years.") }]);
    expect(await stale(exported)).toHaveLength(1);
    await project.decide({ kind: "undo" });
    expect(project.candidate(id).stale).toBe(false);
  });
});

it("the next run reads a note, and keeps the corrections", async () => {
  const { project, folder, mock } = await modelled();
  await project.decide([
    { kind: "scope-note", text: "Leave out the canteen." },
    { kind: "element", element: "E1", name: "Agent portal" },
  ]);
  const before = mock.requests.length;
  await run({ project: folder });
  for (const text of ["Leave out the canteen.", "E1: Agent portal"])
    expect(JSON.stringify(mock.requests[before].body)).toContain(text);
  expect(project.system().elements[0].name).toBe("Agent portal");
});

it("a password in an answer stops the run", async () => {
  const { project, folder, mock } = await modelled();
  await project.decide({ kind: "answer", question: "Q1", text: "See the archive, password: harbour2024x" });
  const sent = mock.requests.length;
  await expect(run({ project: folder })).rejects.toThrow("a password or key in Added by the analyst, Answer to Q1");
  expect(mock.requests).toHaveLength(sent);
});

group("drawings", () => {
  it("show before any run and with a chain, and keep their corrections through an edit", async () => {
    const { project: folder, options } = await draftable();
    const file = join(scratch(), "system.drawio");
    writeFileSync(file, DRAWING);
    expect(pairs((await cliJson(["system", file, "--project", folder])).elements, "name")).toEqual([
      ["E1", "Gate"],
      ["E2", "Ledger"],
    ]);
    await run({ ...options, system: [...options.system, file] });
    const project = await opened(folder);
    await project.decide({ kind: "element", element: "Ledger", name: "Main ledger" });
    writeFileSync(file, DRAWING.replace('"Gate"', '"Turnstile"'));
    await project.refresh();
    expect(pairs(project.system().elements, "name")).toEqual([
      ["E3", "Turnstile"],
      ["E2", "Main ledger"],
    ]);
  });
});

group("the command line", () => {
  it("corrects, filters, and names the threats that are left", async () => {
    const { folder, project } = await modelled();
    const reqfuse = async (...args) => {
      const { code, stdout, stderr } = await cli([...args, "--project", folder]);
      expect(code, stderr).toBe(0);
      return stdout;
    };
    const { id } = project.queue()[0];
    await reqfuse("decide", "new", "threat", "--title", "Flood", "--severity", "low", "--elements", "Portal", "E2");
    await reqfuse("decide", id, "link", "--elements", "Agent", "--threats", "Flood");
    await reqfuse("decide", "E3", "element", "--zone", "none");
    await reqfuse("decide", id, "accept");

    expect(await reqfuse("show", id)).toMatch(/elements: Agent\n +threats: Flood\n +severity: high: /);
    const found = await cliJson([
      "queue",
      "--element",
      "agent",
      "--threat",
      "flood",
      "--severity",
      "high",
      "--project",
      folder,
    ]);
    expect(found.map((item) => item.id)).toEqual([id]);
    expect(await reqfuse("queue", "--severity", "low", "--threat", "TA1")).toContain("No candidates");
    const status = await reqfuse("status");
    expect(status).toContain("T2 (critical): Stolen password");
    expect(status).not.toContain("Flood");
    expect(await reqfuse("system", "--element", "Agent")).toMatch(
      /In no zone\n +E3 +Agent[\s\S]+Passages[\s\S]+REQ-001/,
    );
    const svg = join(scratch(), "diagram.svg");
    await reqfuse("system", "--svg", svg);
    expect(readFileSync(svg, "utf8")).toContain(">Records database</text>");
  }, 60_000);
});

group("on the command line", () => {
  it("a look for gaps is estimated as one run, and shows only what came", async () => {
    const { folder, model, project } = await modelled();
    const look = async (...more) => (await cli(["run", "--element", "Agent", "--project", folder, ...more])).stdout;
    expect(await look("--dry-run")).toContain("with up to 1 run each");
    expect(await look()).toContain("found no missing requirements");
    model.requirement = { text: "Agents shall hand back their badges on leaving.", elements: ["E3"] };
    const shown = await look();
    expect(shown).toMatch(/1 new candidate to read.*hand back their badges/s);
    expect(shown).not.toContain(project.queue()[0].text);
  });
});
