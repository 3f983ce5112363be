import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { check, estimate, run } from "../src/index.js";
import { controlsIn, plausibleAnswer } from "./support/mock-answer.js";
import { CONTROLS, draftable, importRows, opened, SYSTEM } from "./support/projects.js";

const asks = (request, field) => field in request.schema.properties;
const drafting = (requests) => requests.filter((request) => asks(request, "requirements"));
const draftedControls = (requests) =>
  [...new Set(drafting(requests).flatMap(({ prompt }) => controlsIn(prompt)))].sort();

/** Control A's drafts cite the first passage, and control B's the second. */
function citing(request, passages = controlsIn(request.prompt)[0] === "A" ? ["P1"] : ["P2"]) {
  if (!asks(request, "requirements")) return undefined;
  const answer = plausibleAnswer(request);
  return {
    answer: { ...answer, requirements: answer.requirements.map((requirement) => ({ ...requirement, passages })) },
  };
}

describe("a run", () => {
  test("makes one call per control and run, and one to merge, all behind the same prefix", async () => {
    const { mock, options } = await draftable();
    expect((await estimate(options)).calls.pending).toBe(8);
    expect(existsSync(join(options.project, "reqfuse.db"))).toBe(false);
    expect(await run(options)).toMatchObject({ calls: { done: 8, failed: 0, pending: 0 }, problems: [] });
    expect(mock.requests).toHaveLength(8);
    expect(new Set(mock.requests.map(({ prefix }) => prefix)).size).toBe(1);
    expect(mock.requests[0].prefix).toContain("the security officer keeps the keys");
  });

  test("repeats nothing, and drafts only the runs that are added", async () => {
    const { project, mock, options } = await draftable();
    await run(options);
    await run({ project });
    expect((await estimate({ project })).calls.pending).toBe(0);
    expect(mock.requests).toHaveLength(8);
    await run({ project, runs: 4, temperatures: [0.2] });
    expect(
      drafting(mock.requests.slice(8))
        .map(({ body }) => body.temperature)
        .sort(),
    ).toEqual([0.2, 0.2, undefined, undefined]);
  });

  test("takes three calls with the staged chain, and one where the control does not apply", async () => {
    const handler = ({ prompt }) =>
      controlsIn(prompt)[0] === "B"
        ? { answer: { applicability: { reason: "No sign-in.", applies: false } } }
        : undefined;
    const { mock, options } = await draftable({ handler });
    const { controls } = await run({ ...options, chain: "staged", runs: 1, merger: "text" });
    expect(mock.requests).toHaveLength(4);
    expect(controls[1]).toMatchObject({ coverage: "not-applicable", reason: "No sign-in.", confirmedBy: null });
  });

  test("saves its options relative to the project, and keeps the user's comments", async () => {
    const { project, options, write } = await draftable();
    write("reqfuse.yaml", "# Ours\nparameters:\n  lockout: 5 # agreed\n");
    await run(options);
    expect(readFileSync(join(project, "reqfuse.yaml"), "utf8")).toMatch(
      /# Ours.*5 # agreed.*- system\.md.*source: controls\.csv/s,
    );
  });

  test("on a folder does not let an export become part of the description", async () => {
    const { project, options } = await draftable();
    await run({ ...options, system: [project] });
    const reviewed = await opened(project);
    await expect(reviewed.exportTo(join(project, "spec.md"), "md")).rejects.toThrow(/part of the description/);
    await reviewed.exportTo(join(project, "spec.csv"), "csv");
  });

  test("drops a citation that leads nowhere, and flags it", async () => {
    const { project, options } = await draftable({ handler: (request) => citing(request, ["[P2]", "P99"]) });
    await run(options);
    const reviewed = await opened(project);
    const { passages, flags } = reviewed.candidate("A#1");
    expect(passages.map(({ heading }) => heading)).toEqual(["Harbour office › Storage"]);
    expect(flags).toContainEqual({ kind: "unknown-citation", detail: "P99" });
  });

  test("lets the text merger stand in while the merger fails, and tries the merge again", async () => {
    let refusing = true;
    const { project, options } = await draftable({
      handler: (request) =>
        refusing && asks(request, "candidates") ? { text: "", finishReason: "content_filter" } : undefined,
    });
    const failed = await run(options);
    expect(failed.calls).toEqual({ done: 6, failed: 2, pending: 0 });
    const reviewed = await opened(project);
    expect(reviewed.candidate("A#1").origin).toBe("text");
    refusing = false;
    expect((await run({ project })).calls).toEqual({ done: 8, failed: 0, pending: 0 });
    expect(reviewed.candidate("A#1").origin).toBe("model");
  });

  test("adds each critic's verdict with one call per control", async () => {
    const { project, mock, options } = await draftable();
    await run(options);
    await run({ project, critics: [mock.spec("judge")] });
    await run({ project });
    expect(mock.requests.slice(8).map(({ model }) => model)).toEqual(["judge", "judge"]);
    expect((await opened(project)).candidate("A#1").verdicts.map(({ by }) => by)).toEqual([
      "compatible:mock",
      "compatible:judge",
    ]);
  });

  test("screens out what does not apply, until the analyst overrules it", async () => {
    const controls = [{ id: "B", reason: "Nobody signs in.", applies: false }];
    const { project, mock, options } = await draftable({
      handler: (request) => (asks(request, "controls") ? { answer: { controls } } : undefined),
    });
    const outcome = await run({ ...options, screen: true });
    expect(outcome.controls[1]).toMatchObject({ coverage: "not-applicable", reason: "Nobody signs in." });
    expect(outcome.calls).toEqual({ done: 5, failed: 0, pending: 0 });
    await (await opened(project)).decide({ kind: "applicable", control: "B" });
    await run({ project });
    expect(draftedControls(mock.requests.slice(5))).toEqual(["B"]);
  });

  test("lists a screening that failed, and drafts nothing until it succeeds", async () => {
    const { options } = await draftable({ handler: () => ({ text: "", finishReason: "content_filter" }) });
    expect(await run({ ...options, screen: true })).toMatchObject({ statements: 0, failures: [{ call: "screening" }] });
  });

  test("sends an outline and the nearest passages when the description does not fit, and says so", async () => {
    const tooLong = {
      status: 400,
      error: { type: "exceed_context_size_error", message: "the request exceeds the available context size" },
    };
    const { project, mock, options, write } = await draftable({
      handler: ({ prefix }) => (prefix.length > 20_000 ? tooLong : undefined),
    });
    const filler = Array.from(
      { length: 150 },
      (_, n) => `## Berth ${n}\n\n${`Cranes lift containers at berth ${n} by day and by night. `.repeat(6)}\n`,
    );
    write("system.md", `# Port\n\nA port.\n\n${filler.join("\n")}\n${SYSTEM}`);
    const { notes, calls } = await run({ ...options, select: ["A"], runs: 1, merger: "text" });
    expect(calls).toMatchObject({ done: 1, failed: 0 });
    expect(mock.requests.at(-1).prefix).toMatch(/<outline>.*records in the ledger database/s);
    expect(notes.join()).toMatch(/did not fit/);
    expect(await (await opened(project)).export("md")).toContain("1 answer used only part of the description");
  });
});

describe("after an edit", () => {
  async function accepted() {
    const setting = await draftable({ handler: (request) => citing(request) });
    await run(setting.options);
    const reviewed = await opened(setting.project);
    await reviewed.decide([
      { kind: "accept", candidate: "A#1" },
      { kind: "accept", candidate: "B#1", text: "My own wording." },
      { kind: "reject", candidate: "B#2" },
    ]);
    const rerun = async (options = {}) => {
      const [notes, sent] = [[], setting.mock.requests.length];
      const outcome = await run({ project: setting.project, onNote: (note) => notes.push(note), ...options });
      return { ...outcome, said: notes.join("\n"), redrafted: draftedControls(setting.mock.requests.slice(sent)) };
    };
    return { ...setting, reviewed, rerun };
  }

  test("of a few words, every control is redrafted, and decisions survive", async () => {
    const { write, reviewed, rerun } = await accepted();
    write("system.md", SYSTEM.replace("every night", "every week"));
    const { said, redrafted, stale } = await rerun();
    expect(said).toMatch(/1 passage edited.*because the description changed: 2 controls/s);
    expect(redrafted).toEqual(["A", "B"]);
    expect(stale.map(({ requirement }) => requirement)).toEqual(["REQ-002"]);
    expect(reviewed.candidate("B#1")).toMatchObject({ text: "My own wording.", status: "accepted" });
    expect(reviewed.candidate("B#2")).toMatchObject({ status: "rejected", support: { yes: 3, cast: 3 } });

    await reviewed.decide({ kind: "confirm", candidate: "REQ-002" });
    expect(reviewed.specification().requirements[1]).toMatchObject({
      stale: [],
      passages: [{ text: expect.stringContaining("every week") }],
    });
  });

  test.each([
    ["swapped headings", SYSTEM.replace(/Portal|Storage/g, (old) => (old === "Portal" ? "Storage" : "Portal")), 8],
    ["one word", SYSTEM.replace("sign in from", "never sign in from"), 8],
    ["whitespace", SYSTEM.replace("sign in from", "sign in\n  from").replace("##", "\n\n##"), 0],
  ])("of %s, the dry run foresees the redraft, and the status counts every call", async (_, text, pending) => {
    const { project, mock, write, rerun } = await accepted();
    write("system.md", text);
    expect((await estimate({ project })).calls).toEqual({ done: 8, failed: 0, pending });
    const outcome = await rerun();
    expect(outcome.redrafted).toEqual(pending > 0 ? ["A", "B"] : []);
    expect(outcome.calls).toEqual({ done: mock.requests.length, failed: 0, pending: 0 });
  });

  test("of the file's name alone, every control is redrafted once", async () => {
    const { project, write, rerun } = await accepted();
    write("planned.md", SYSTEM);
    expect((await rerun({ system: [join(project, "planned.md")] })).said).toContain("because the description changed");
    expect((await rerun()).said).toBe("");
  });

  test("that adds something, every control is redrafted, and nothing is stale", async () => {
    const { write, rerun } = await accepted();
    write("system.md", `${SYSTEM}\n## Mobile\n\nPilots carry tablets that cache manifests.\n`);
    expect(await rerun()).toMatchObject({ redrafted: ["A", "B"], stale: [] });
  });

  test("a run that is added never votes on another version than the rest", async () => {
    const { write, reviewed, rerun } = await accepted();
    write("system.md", SYSTEM.replace("every night", "every week"));
    await rerun({ runs: 4 });
    expect(reviewed.candidate("A#1").members.filter(({ outdated }) => !outdated)).toHaveLength(4);
  });

  test("of the catalogue, a reworded control is redrafted, and its requirement and a removed one's go stale", async () => {
    const { write, rerun } = await accepted();
    write("controls.csv", "id,text\nA,Protect and keep {records}.\n");
    const { redrafted, stale } = await rerun();
    expect(redrafted).toEqual(["A"]);
    expect(stale.map(({ changes }) => changes)).toEqual([
      ["The text of control A changed"],
      ["Control B is no longer in the catalogue"],
    ]);
  });

  test("check fails on an export that passed, with no run in between", async () => {
    const { project, write, reviewed } = await accepted();
    const file = join(project, "requirements.json");
    await reviewed.exportTo(file, "json");
    expect(await check(file, { project })).toEqual([]);
    write("system.md", SYSTEM.replace("with a password", "with a passkey"));
    write("controls.csv", `${CONTROLS}C,Patch {servers}.\n`);
    expect((await check(file, { project })).map(({ kind, subject }) => [kind, subject])).toEqual([
      ["unaccounted-control", "C"],
      ["stale-requirement", "REQ-001"],
    ]);
    expect((await opened(project)).status().stale).toHaveLength(1);
  });

  test("a redraft that reaches no model leaves the old votes, and lists its failures", async () => {
    const { write, reviewed, rerun } = await accepted();
    const refusing = await draftable({ handler: () => ({ status: 401 }) });
    write("system.md", SYSTEM.replace("every night", "every week"));
    const { calls, failures } = await rerun({ models: [refusing.mock.spec()] });
    expect([calls.failed, failures[0].control]).toEqual([6, "A"]);
    expect(reviewed.candidate("B#2").support).toEqual({ yes: 3, cast: 3 });
  });

  test("a candidate that is accepted on the old passage is stale at once", async () => {
    const { write, reviewed } = await accepted();
    write("system.md", SYSTEM.replace("with a password", "with a passkey"));
    await reviewed.refresh();
    await reviewed.decide({ kind: "accept", candidate: "A#2" });
    expect(reviewed.candidate("A#2").changes).toMatchObject([{ after: expect.stringContaining("passkey") }]);
  });

  test("that rewrites a passage, a confirmed requirement cites what the new drafts do", async () => {
    const { write, reviewed, rerun } = await accepted();
    write("system.md", SYSTEM.replace(/Manifests and invoices.*/, "Everything lives in a rented cloud bucket."));
    await rerun();
    await reviewed.decide({ kind: "confirm", candidate: "B#1" });
    expect(reviewed.candidate("B#1").passages).toMatchObject([{ text: expect.stringContaining("cloud bucket") }]);
  });

  test("of a parameter, a requirement that was accepted with the old value is stale", async () => {
    const { project, options } = await draftable();
    await run({ ...options, parameters: { lockout: "5 attempts" } });
    const reviewed = await opened(project);
    await reviewed.decide([
      { kind: "accept", candidate: "A#1", text: "Lock after 5 failed attempts." },
      { kind: "accept", candidate: "B#1", text: "Lock after [[lockout]]." },
    ]);
    await reviewed.exportTo(join(project, "out.json"), "json");
    const { stale } = await run({ project, parameters: { lockout: "3 attempts" } });
    expect((await check(join(project, "out.json"))).map(({ subject }) => subject)).toEqual(["REQ-001", "REQ-002"]);
    const changes = ['The parameter "lockout" changed'];
    expect(stale).toEqual([
      { requirement: "REQ-001", candidate: "A#1", changes },
      { requirement: "REQ-002", candidate: "B#1", changes },
    ]);
  });

  test("a ruling that overruled the models stands, and is not paid for again", async () => {
    const { write, reviewed, rerun } = await accepted();
    await reviewed.decide([
      { kind: "reopen", candidate: "A#1" },
      { kind: "not-applicable", control: "A", reason: "The landlord's duty" },
    ]);
    write("system.md", SYSTEM.replace("## Storage", "## Retired parts, which nobody uses any longer"));
    const { redrafted, controls } = await rerun();
    expect([redrafted, controls[0].reason]).toEqual([["B"], "The landlord's duty"]);
  });

  test("an import does not add its votes to those on another version", async () => {
    const { project, write } = await accepted();
    write("system.md", `${SYSTEM}\nPilots carry tablets that cache manifests.\n`);
    const rows = [{ run: "late", control: "A", text: "Tablets shall be encrypted." }];
    await expect(importRows(project, rows, { system: [join(project, "system.md")] })).rejects.toThrow(
      /an earlier version/,
    );
  });

  test("of the selection, what was drafted stays in the project", async () => {
    const { project, reviewed, rerun } = await accepted();
    const { controls, stale } = await rerun({ select: ["B"] });
    expect([controls.map(({ coverage }) => coverage), stale]).toEqual([["covered", "covered"], []]);
    await reviewed.exportTo(join(project, "out.json"), "json");
    expect(await check(join(project, "out.json"), { project })).toEqual([]);
  });
});
