import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { purge, run } from "../src/index.js";
import { AGENT, finding, REWORDING, reviewed } from "./support/changed-project.js";
import { cli } from "./support/cli.js";
import { SYSTEM } from "./support/projects.js";

it("takes one call for an edit of no consequence, and keeps the votes", async () => {
  const { project, edit, problems } = await reviewed();
  const queue = project.queue();
  const [{ prompt }, ...rest] = await edit(`${SYSTEM}\nLast reviewed by the harbour master.\n`);
  expect([rest, project.queue(), project.changes().items, await problems()]).toEqual([[], queue, [], []]);
  expect(prompt.split("<change>\n").at(-1)).toContain("Last reviewed by");
  expect(await edit(`${SYSTEM}\nLast reviewed by the harbour master.\n`)).toEqual([]);
});

it("fails the check until a run has read the change", async () => {
  const { folder, project, write, problems } = await reviewed();
  write("system.md", SYSTEM + AGENT);
  await project.refresh();
  expect(project.changes().unassessed).toBe(true);
  expect((await problems()).map(({ kind }) => kind)).toEqual(["unassessed-change"]);
  expect((await cli(["run", "--dry-run"], { cwd: folder })).stdout).toContain("only for what it adds. Nothing has");
});

it("leaves no call of a finished run pending, whatever edits came before", async () => {
  const { project, write, edit } = await reviewed();
  async function expectNothingPending(text) {
    write("system.md", text);
    await project.refresh();
    expect(project.status()).toMatchObject({ calls: { pending: 0 }, unsettled: { unassessed: true } });
  }
  await expectNothingPending(SYSTEM + AGENT);
  await edit(SYSTEM + AGENT);
  await expectNothingPending(`${SYSTEM + AGENT}It restarts nightly.\n`);
  await expectNothingPending(SYSTEM);
  await edit(SYSTEM + AGENT.replace("now installs", "now\ninstalls"));
  await expectNothingPending(SYSTEM);
});

it("says in the status that a change is not assessed, and advises no redraft", async () => {
  const { folder, write } = await reviewed();
  write("system.md", SYSTEM + AGENT);
  const { stdout } = await cli(["status"], { cwd: folder });
  expect(stdout).toContain('The description has changed: "reqfuse run"');
  expect(stdout).not.toContain("redraft");
});

it("holds a change outstanding until what it adds is drafted, and then names the new candidates", async () => {
  const { folder, project, write, edit, problems, refusal } = await reviewed(() => ({
    news: "The agent needs rules.",
  }));
  const changes = async () => (await cli(["changes"], { cwd: folder })).stdout;
  refusal.ofNewDrafts = true;
  write("system.md", SYSTEM + AGENT);
  expect((await run({ project: folder })).unsettled.undrafted).toBe(true);
  await project.refresh();
  expect((await problems()).map(({ kind }) => kind)).toEqual(["undrafted-change"]);
  expect((await project.baseline("early")).unsettled.undrafted).toBe(true);
  expect(await project.export("md", { baseline: "early" })).toContain("which no run has drafted yet");
  expect(await changes()).toContain("not drafted yet");

  refusal.ofNewDrafts = false;
  await edit(SYSTEM + AGENT);
  expect(await problems()).toEqual([]);
  const { id } = project.queue().find(({ isNew }) => isNew);
  expect((await changes()).trim()).toBe(`1 new candidate to read: ${id}.`);
});

it("names a contradiction of a requirement whose passages stand, and drafts only for what is new", async () => {
  const { project, first, edit, problems } = await reviewed((entry, items) => ({
    findings: [
      finding(entry(items.find(({ control }) => control === "A").text), { contradiction: "An agent installs them." }),
    ],
    news: "The agent needs rules.",
    system: {
      elements: [{ id: null, name: "Agent", otherNames: [], kind: "application", zone: "DMZ", passages: ["P3"] }],
      flows: [{ from: "Agent", to: "Portal", label: "Plug-ins", passages: [] }],
      threats: [],
      removed: ["E2"],
    },
  }));
  const requests = await edit(SYSTEM + AGENT);
  expect(requests).toHaveLength(3);
  expect(requests[1].prompt).toMatch(/E4: Agent[\s\S]*E4 → E1/);
  expect(requests[1].prompt).not.toMatch(/E2: |E1 → E2/);
  expect(project.queue().filter(({ isNew }) => isNew)).toMatchObject([
    { text: "The agent shall install only signed plug-ins.", section: "main", support: { yes: 1, cast: 1 } },
  ]);

  const [item, ...others] = project.changes().items;
  expect([item.candidate, item.proposal.contradiction, others]).toEqual([first.id, "An agent installs them.", []]);
  expect((await problems()).map(({ message }) => message)).toEqual([
    expect.stringContaining("An agent installs them."),
  ]);
  await project.decide(item.ways.keep);
  expect([project.changes().items, await problems()]).toEqual([[], []]);
  await project.decide({ kind: "undo" });
  expect(project.changes().items).toHaveLength(1);
});

it("proposes to reword and to retire, and a person applies that in their own name", async () => {
  const { folder, project, first, second, edit } = await reviewed((entry, items) => {
    const [a, b] = ["A", "B"].map((id) => items.find(({ control }) => control === id));
    const unread = items.find((item) => item !== a && item !== b);
    return {
      findings: [
        finding(entry(a.text), { action: "reword", rewording: REWORDING }),
        finding(entry(b.text), { action: "retire" }),
        finding(entry(unread.text), { action: "retire", reason: "The portal is gone." }),
        finding(999, { action: "retire" }),
      ],
    };
  });
  await edit(SYSTEM.replace("the portal", "the kiosk"));
  expect(project.candidate(first.id).text).toBe(first.text);
  expect(project.queue().flatMap(({ flags }) => flags.filter(({ kind }) => kind === "overtaken"))).toEqual([
    { kind: "overtaken", detail: "The portal is gone." },
  ]);
  expect((await cli(["changes"], { cwd: folder })).stdout).toContain(`New wording: ${REWORDING.text}`);

  await cli(["changes", "--apply", "REQ-001", second.id, "--by", "Lead"], { cwd: folder });
  expect(project.specification().requirements).toMatchObject([{ text: REWORDING.text, acceptedBy: "Lead", stale: [] }]);
  expect(project.changes().items.map(({ requirement }) => requirement)).toEqual([null]);
});

it.each(["keep", "retire"])("a proposal to %s is withdrawn once a person has edited the wording", async (action) => {
  const { project, edit, folder } = await reviewed((entry, items) => ({
    summary: "The portal is now a kiosk.",
    findings: [finding(entry(items.find(({ control }) => control === "A").text), { action })],
  }));
  await edit(SYSTEM.replace("the portal", "the kiosk"));
  const first = () => project.changes().items.find(({ requirement }) => requirement === "REQ-001");
  expect(first().proposal.action).toBe(action);
  await project.decide({ kind: "edit", candidate: "REQ-001", text: "The kiosk shall lock when it is left alone." });
  expect(first()?.proposal ?? null).toBeNull();
  await cli(["changes", "--apply", "all"], { cwd: folder });
  expect(project.history({ about: "REQ-001" }).at(-1).kind).toBe("edit");
});

/** Finds a contradiction in the first change that it reads, and nothing in later ones. */
function contradictedOnce() {
  let isFirst = true;
  return reviewed((entry, items) => {
    if (!isFirst) return { summary: "A date was added." };
    isFirst = false;
    const { text } = items.find(({ control }) => control === "A");
    return {
      summary: "An agent came.",
      findings: [finding(entry(text), { contradiction: "An agent installs them." })],
    };
  });
}
const DATE = "\n## Review\n\nLast read in May.\n";

it.each([
  ["alone", [SYSTEM]],
  ["while a later one stays", [SYSTEM + AGENT + DATE, SYSTEM + DATE]],
])("drops what was found about a change that is taken back %s", async (_, texts) => {
  const { project, edit, problems } = await contradictedOnce();
  await edit(SYSTEM + AGENT);
  for (const text of texts) await edit(text);
  expect([project.changes().items, await problems()]).toEqual([[], []]);
});

it("keeps a contradiction, and its summary, through a later edit of the same passage", async () => {
  const { project, edit } = await contradictedOnce();
  await edit(SYSTEM + AGENT);
  await edit(SYSTEM + AGENT.replace("now", "since May"));
  expect(project.changes()).toMatchObject({
    summary: "An agent came. Later: A date was added.",
    items: [{ proposal: { contradiction: "An agent installs them." } }],
  });
});

it("does not give the reason for keeping a requirement as that for retiring it", async () => {
  const { project, edit } = await contradictedOnce();
  await edit(SYSTEM + AGENT);
  await project.decide(project.changes().items[0].ways.retire);
  expect(project.specification().retired).toMatchObject([{ reason: "An agent installs them." }]);
});

it("applies all but contradictions at once, and keeps the fields that a rewording leaves empty", async () => {
  const { folder, project, second, edit } = await reviewed((entry, items) => {
    const [a, b] = ["A", "B"].map((id) => entry(items.find(({ control }) => control === id).text));
    const rewording = { ...REWORDING, title: "" };
    return { findings: [finding(a, { contradiction: "It is gone." }), finding(b, { action: "reword", rewording })] };
  });
  await edit(SYSTEM + AGENT);
  expect((await cli(["run"], { cwd: folder })).stdout).toMatch(/Next: .*reqfuse changes/);
  const { stderr } = await cli(["changes", "--apply", "all", "REQ-002"], { cwd: folder });
  expect(stderr).toContain("Still to review: REQ-001.");
  expect(project.candidate(second.id)).toMatchObject({ text: REWORDING.text, title: second.title, stale: false });
});

it("lets a candidate that the change left alone be accepted without going stale", async () => {
  const { project, edit } = await reviewed();
  await edit(SYSTEM.replace("arriving ships", "incoming ships"));
  expect(project.changes().items.map(({ proposal }) => proposal.action)).toEqual(["keep", "keep"]);
  const [{ id }] = project.queue({ status: ["open"] });
  await project.decide({ kind: "accept", candidate: id });
  expect(project.candidate(id).stale).toBe(false);
});

it.each([
  ["when told to", SYSTEM + AGENT, { redraft: true }],
  [
    "for a description that is mostly new",
    SYSTEM + AGENT + Array.from({ length: 600 }, (_, n) => `\nCrane ${n} lifts boxes from the ships.\n`).join(""),
    {},
  ],
])("drafts anew %s", async (_, text, options) => {
  const { project, edit } = await reviewed();
  const requests = await edit(text, options);
  expect(requests.filter(({ schema }) => schema.properties.findings)).toEqual([]);
  expect(requests.filter(({ schema }) => schema.properties.more)).toHaveLength(4);
  expect(project.changes().unassessed).toBe(false);
});

it("names a conflict that a person kept, until the passage that brought it changes", async () => {
  let contradiction = "P3 has an agent install them (P3).";
  const { folder, project, edit } = await reviewed((entry, items) => ({
    findings: [finding(entry(items.find(({ control }) => control === "A").text), { contradiction })],
  }));
  await project.decide({ kind: "evidence", candidate: "REQ-001", result: "passed", test: "before the change" });
  await project.baseline("1");
  await edit(SYSTEM + AGENT);
  await project.decide(project.changes().items[0].ways.keep, { by: "Ana" });
  const conflict = () => project.specification().requirements[0].conflict;
  expect(conflict()).toEqual({ text: "“Agent” has an agent install them.", keptBy: "Ana", reason: "Because." });
  expect((await project.baseline("2")).unsettled.conflicts).toEqual(["REQ-001"]);
  expect(await project.export("md")).toMatch(/Conflicts.*REQ-001[\s\S]*Ana kept it, though a model found: “Agent”/);
  const { changed, coverage } = await project.diff("1", "2");
  expect(changed[0].fields).toMatchObject([{ field: "conflict with the design" }]);
  // The open question, which both versions have, is no part of the change.
  expect(coverage.filter(({ field }) => field.startsWith("Outstanding"))).toMatchObject([
    { field: "Outstanding (conflicts)", before: "", after: expect.stringContaining("REQ-001") },
  ]);
  await cli(["diff", "1", "2", "--out", "changes.md"], { cwd: folder });
  expect(readFileSync(join(folder, "changes.md"), "utf8")).toMatch(/Outstanding:\W+Conflicts\W+Was: None/);

  contradiction = null;
  await edit(`${SYSTEM}${AGENT}\n## Review\n\nLast reviewed in spring.\n`);
  expect(conflict()).toBeDefined();
  await edit(SYSTEM + AGENT.replace("unattended", "once an administrator agrees"));
  expect(conflict()).toBeUndefined();
});

it("compares baselines in their description and system model, and drops links to what has gone", async () => {
  const none = { elements: [], flows: [], threats: [] };
  const { project, edit, write } = await reviewed(() => ({ system: { ...none, removed: ["T1"] } }));
  expect(project.specification().requirements[0].threats).toEqual(["T1"]);
  await project.baseline("1");
  const edited = SYSTEM.replace("arriving ships", "incoming ships");
  write("system.md", edited);
  await project.refresh();
  expect((await project.baseline("unread")).unsettled.unassessed).toBe(true);

  expect(await project.export("md", { baseline: "unread" })).toMatch(
    /whose effect has not been assessed \(“system.md, .*Portal”\)/,
  );

  await edit(edited);
  await project.decide(
    project.changes().items.flatMap(({ ways }) => ways.keep),
    { by: "Ana" },
  );
  await project.decide(
    [
      { kind: "evidence", candidate: "REQ-002", result: "passed", test: "login" },
      { kind: "name-system", name: "Harbour" },
    ],
    { by: "Bo" },
  );
  const { passages, overview, coverage, progress, system, changed } = await project.diff("1");
  expect(project.specification().requirements[0].threats).toEqual([]);
  expect(
    passages.flatMap(({ diff }) => diff.filter(({ change }) => change !== "same").map(({ text }) => text.trim())),
  ).toEqual(["arriving", "incoming"]);
  expect(changed[0].fields).toMatchObject([{ field: "threats", before: "T1 Stolen session", after: "" }]);
  expect(coverage.at(-1)).toMatchObject({ field: "Mitigation of T1", before: "REQ-001, REQ-002", after: "" });
  expect(overview).toMatchObject([
    { field: "System name", after: "Harbour", by: "Bo" },
    { field: "Threat T1", after: "", by: "a model" },
  ]);
  expect([system, progress]).toMatchObject([
    "Harbour",
    [{ field: "REQ-002", after: expect.stringMatching(/^Verified.*Bo: login, with no report/) }],
  ]);
});

it("lists in a comparison the requirements that were checked against a change and kept", async () => {
  const { project, edit } = await reviewed();
  await project.baseline("1");
  await edit(SYSTEM.replace("arriving ships", "incoming ships"));
  await project.decide({ kind: "confirm", candidate: "REQ-002" }, { by: "Ana" });
  expect(await project.diff("1")).toMatchObject({ changed: [], confirmed: [{ id: "REQ-002", by: "Ana" }] });
});

it("purges a conflict's quotation from a baseline, and compares baselines afterwards", async () => {
  const secret = "An agent now installs plug-ins unattended.";
  const { folder, project, edit, write } = await reviewed((entry, items) => ({
    findings: [finding(entry(items.find(({ control }) => control === "A").text), { contradiction: secret })],
  }));
  await project.baseline("1");
  await edit(SYSTEM.replace("arriving ships", "incoming ships") + AGENT);
  await project.baseline("stale");
  await project.decide(project.changes().items.flatMap(({ ways }) => ways.keep));
  await project.baseline("2");
  expect(await project.export("json", { baseline: "stale" })).toContain(secret);
  expect(await project.export("md", { baseline: "2" })).toContain(secret);
  write("system.md", SYSTEM.replace("arriving ships", "incoming ships"));
  await purge({ project: folder, files: ["system.md"] });
  await project.refresh();
  expect(await project.export("json", { baseline: "stale" })).not.toContain("unattended");
  const diff = await project.diff("1", "2");
  expect(JSON.stringify(diff) + (await project.export("md", { baseline: "2" }))).not.toContain("unattended");
  expect(diff.passages).toMatchObject([
    {
      field: expect.stringMatching(/^[^,]*, [^,]*Portal$/),
      before: "(purged)",
      after: expect.stringContaining("incoming"),
    },
    { field: expect.stringMatching(/^[^,]*, [^,]*Agent$/), before: "", after: "(purged)" },
  ]);
});
