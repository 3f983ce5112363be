import { describe, expect, test } from "vitest";
import { importRows, opened } from "./support/projects.js";
import { scratch } from "./support/scratch.js";

const LOG = "The portal shall log every sign-in.";
const ENCRYPT = "Backups shall be encrypted with [[backup cipher]].";
const LOCK = "Dormant accounts shall be disabled.";

/** A#1 is LOG (3 votes), A#2 is ENCRYPT (2), B#1 is LOG (2) and B#2 is LOCK (1). */
async function reviewable() {
  const folder = scratch();
  const drafts = {
    A: [
      [LOG, "123"],
      [ENCRYPT, "12"],
    ],
    B: [
      [LOG, "23"],
      [LOCK, "1"],
    ],
  };
  const rows = Object.entries(drafts).flatMap(([control, texts]) =>
    texts.flatMap(([text, runs], index) =>
      [...runs].map((run) => ({ id: `${control}${index}r${run}`, run, control, text })),
    ),
  );
  await importRows(folder, rows);
  return { folder, project: await opened(folder) };
}

const accept = (candidate, rest = {}) => ({ kind: "accept", candidate, ...rest });
const undo = { kind: "undo" };

describe("requirements", () => {
  test("carry their final wording, fields and signature", async () => {
    const { project } = await reviewable();
    await project.decide(
      [
        accept("A#1", { text: "Log all sign-ins." }),
        { kind: "set", candidate: "REQ-001", priority: "high", owner: "Platform" },
      ],
      { by: "analyst" },
    );
    expect(project.specification().requirements).toMatchObject([
      {
        id: "REQ-001",
        text: "Log all sign-ins.",
        priority: "high",
        owner: "Platform",
        acceptedBy: "analyst",
        support: { yes: 3, cast: 3 },
      },
    ]);
  });

  test("never share an id with an earlier one, and get their own back", async () => {
    const { project } = await reviewable();
    await project.decide(accept("A#1"));
    await project.decide(undo);
    await project.decide([accept("A#2"), accept("A#1")]);
    expect(project.specification().requirements.map(({ id, candidate }) => [id, candidate])).toEqual([
      ["REQ-001", "A#1"],
      ["REQ-002", "A#2"],
    ]);
  });

  test("have a blank filled once for all", async () => {
    const { project } = await reviewable();
    await project.decide([accept("A#2"), { kind: "add", control: "B", text: "Use [[Backup_Cipher]] for exports." }]);
    expect(project.specification().requirements.map(({ blanks }) => blanks)).toEqual([
      ["backup cipher"],
      ["backup cipher"],
    ]);
    await project.decide({ kind: "parameter", name: "backup cipher", value: "$& AES" });
    expect(project.specification().requirements.map(({ text }) => text)).toEqual([
      "Backups shall be encrypted with $& AES.",
      "Use $& AES for exports.",
    ]);
  });
});

describe("a repeat under another control", () => {
  test("points to the requirement and sinks", async () => {
    const { project } = await reviewable();
    await project.decide(accept("A#1"));
    expect(project.queue().at(-1)).toMatchObject({ id: "B#1", section: "resembling", related: "A#1" });
  });

  test("adds its control to the trace as a duplicate, and opens again if the original is rejected", async () => {
    const { project } = await reviewable();
    await project.decide([accept("A#1"), { kind: "duplicate-of", candidate: "B#1", other: "REQ-001" }]);
    expect(project.specification().requirements[0].controls).toEqual(["A", "B"]);
    expect(project.status().controls.map(({ coverage }) => coverage)).toEqual(["covered", "covered"]);
    await project.decide({ kind: "reject", candidate: "A#1" });
    expect(project.candidate("B#1").status).toBe("open");
  });
});

test("only an acceptance or a rejection on the merits is a label", async () => {
  const { project } = await reviewable();
  await project.decide([
    accept("A#1"),
    { kind: "reject", candidate: "A#2", alreadyCovered: true },
    { kind: "defer", candidate: "B#1" },
    { kind: "reject", candidate: "B#2", reason: "A duplicate key is no risk here" },
  ]);
  const { candidates, labels } = project.voteTable();
  expect(Object.fromEntries(candidates.map((id, row) => [id, labels[row]]))).toEqual({
    "A#1": 1,
    "A#2": -1,
    "B#1": -1,
    "B#2": 0,
  });
});

test("in a merge the older id survives, with the acceptance, and the other leads to it", async () => {
  const { project } = await reviewable();
  await project.decide([accept("A#2"), { kind: "merge", candidate: "A#2", other: "A#1" }]);
  expect(project.candidate("A#2")).toMatchObject({
    id: "A#1",
    text: ENCRYPT,
    requirement: "REQ-001",
    support: { yes: 3 },
  });
  expect(project.candidate("REQ-001").statements).toHaveLength(5);
});

test("in a split the lead's part keeps the id, whichever part is named", async () => {
  const { project } = await reviewable();
  const { lead } = project.candidate("A#1");
  await project.decide({ kind: "split", candidate: "A#1", statements: [lead] });
  expect(project.candidate("A#1").statements).toEqual([lead]);
  expect(project.candidate("A#3").statements).toHaveLength(2);
});

test("a member that says more than the accepted wording goes to the tail, and stays a member", async () => {
  const { project } = await reviewable();
  await project.decide({ kind: "merge", candidate: "A#1", other: "A#2" });
  await project.decide(accept("A#1"));
  expect(project.queue().at(-1)).toMatchObject({ text: ENCRYPT, section: "variant", related: "A#1", status: "open" });
  expect(project.candidate("A#1").statements).toHaveLength(5);
});

describe("undo", () => {
  test("takes back a whole batch, and keeps it in the history", async () => {
    const { project } = await reviewable();
    const before = project.queue();
    await project.decide([accept("A#1"), { kind: "reject", candidate: "B#2" }]);
    await project.decide(undo);
    expect(project.queue()).toEqual(before);
    expect(project.history().map(({ kind, undone }) => [kind, undone])).toEqual([
      ["accept", true],
      ["reject", true],
      ["undo", false],
      ["undo", false],
    ]);
  });

  test("of a rejection is refused once a duplicate that it reopened has been built on", async () => {
    const { project } = await reviewable();
    await project.decide([accept("A#1"), { kind: "duplicate-of", candidate: "B#1", other: "A#1" }]);
    await project.decide([
      { kind: "reject", candidate: "A#1" },
      { kind: "duplicate-of", candidate: "B#2", other: "B#1" },
    ]);
    await expect(project.decide({ kind: "undo", subject: "A#1" })).rejects.toThrow(/builds on/);
  });

  test("is refused while a later decision builds on it", async () => {
    const { project } = await reviewable();
    await project.decide({ kind: "split", candidate: "A#1", statements: [project.candidate("A#1").lead] });
    await project.decide(accept("A#3"));
    await expect(project.decide({ kind: "undo", subject: "A#1" })).rejects.toThrow(
      /Decision 2 .* builds on decision 1/,
    );
  });
});

describe("two reviewers", () => {
  test("see each other's work, and cannot overwrite what they have not seen", async () => {
    const { folder, project } = await reviewable();
    const other = await opened(folder);
    const seen = other.revision;
    await project.decide(accept("A#1"), { by: "first" });
    await expect(other.decide({ kind: "reject", candidate: "A#1" }, { seen })).rejects.toThrow(/first has already/);
    await other.decide({ kind: "reject", candidate: "A#2" }, { seen });
    expect(project.status()).toMatchObject({ accepted: 1, rejected: 1 });
  });

  test("can send a save twice", async () => {
    const { project } = await reviewable();
    const add = () => project.decide({ kind: "add", control: "A", text: "Mine." }, { batch: "once" });
    expect(await add()).toEqual(await add());
    expect(project.status().accepted).toBe(1);
  });
});

test.each([
  [accept("Z#9"), /no candidate "Z#9"/],
  [accept("A#2", { seenText: "Something else" }), /wording of A#2 has changed/],
  [{ kind: "duplicate-of", candidate: "A#2", other: "A#2" }, /of itself/],
  [{ kind: "split", candidate: "B#2", statements: ["B1r1"] }, /are all the statements of B#2/],
  [{ kind: "lead", candidate: "A#2", statement: "B1r1" }, /has no statement/],
  [{ kind: "not-applicable", control: "B" }, /Give the reason/],
  [{ kind: "not-applicable", control: "A", reason: "No portal" }, /REQ-001 traces to A/],
  [{ kind: "parameter", name: "backup cypher", value: "AES" }, /The blanks are: backup cipher/],
  [{ kind: "confirm", candidate: "A#1" }, /not a stale requirement/],
  [{ kind: "edit", candidate: "A#2", text: "  " }, /text/],
])("a batch with %j is refused whole", async (request, message) => {
  const { project } = await reviewable();
  await expect(project.decide([accept("A#1"), request])).rejects.toThrow(message);
  expect(project.history()).toEqual([]);
  expect(project.status().accepted).toBe(0);
});

test("a NUL and other awkward text come back whole", async () => {
  const { folder, project } = await reviewable();
  const text = "a\u0000b'); DROP TABLE decisions; -- \ud83d 密码";
  await project.decide(accept("A#1", { text }));
  expect((await opened(folder)).candidate("A#1").text).toBe(text);
});

test("an edit that keeps a blank's value keeps the blank, and one that changes it does not", async () => {
  const { project } = await reviewable();
  const cipher = (value) => ({ kind: "parameter", name: "backup cipher", value });
  const wording = () => project.candidate("A#2").text;
  await project.decide([cipher("AES (GCM)"), accept("A#2", { text: "Encrypt tapes with AES (GCM)." }), cipher("X1")]);
  expect(wording()).toBe("Encrypt tapes with X1.");
  await project.decide([{ kind: "edit", candidate: "A#2", text: "Encrypt tapes with X12." }, cipher("Y")]);
  expect(wording()).toBe("Encrypt tapes with X12.");
});

test("a note does not stand in the way of an undo, and outlives it", async () => {
  const { project } = await reviewable();
  await project.decide(accept("A#1"), { client: "tab" });
  await project.decide({ kind: "note", candidate: "A#1", text: "Ask the vendor." });
  await project.decide(undo, { client: "tab" });
  expect(project.candidate("A#1")).toMatchObject({ status: "open", notes: [{ text: "Ask the vendor." }] });
});

test("nothing is traced to a control that the analyst has excluded", async () => {
  const { project } = await reviewable();
  await project.decide([accept("A#1"), { kind: "not-applicable", control: "B", reason: "Outsourced." }]);
  const duplicate = { kind: "duplicate-of", candidate: "B#1", other: "A#1" };
  for (const request of [accept("B#2"), duplicate, { kind: "add", control: "B", text: "Ring." }])
    await expect(project.decide(request)).rejects.toThrow(/B does not apply/);
  await project.decide([{ kind: "applicable", control: "B" }, duplicate]);
  expect(project.specification().requirements[0].controls).toEqual(["A", "B"]);
});
