import { readdirSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { damaged, readOrRefused } from "../../../../test/support/damage.js";
import { docx, xlsx } from "../../../../test/support/office.js";
import { saved } from "../../../../test/support/saved.js";
import { hasShared, shared } from "../../../../test/support/shared.js";
import { readCatalog } from "../../../catalogs/read-catalog.js";
import { writeWorksheet } from "../../../worksheet/write.js";
import { readImport } from "./read-import.js";

const controls = [
  { id: "C01", title: "Lockout", text: "Block {accounts} after repeated failed sign-in attempts." },
  { id: "5.1", text: "Encrypt {stored records}." },
];
const read = (name, content, options) => readImport(saved(name, content), { controls, ...options });
const lines = (...records) => records.map((record) => JSON.stringify(record)).join("\n");

const DRAFT = { id: "s1", run: "r1", model: "m", configuration: "base", control: "c01", text: "Lock it." };
const JSONL = lines(DRAFT, { run: "r1", control: 5.1, outcome: "not-applicable", reason: "No data." });

describe("statements", () => {
  it("read alike from JSON Lines, a JSON array and a table", async () => {
    const imported = await read("a.jsonl", JSONL);
    expect(imported).toEqual({
      kind: "statements",
      runs: [{ id: "r1", model: "m", configuration: "base" }],
      statements: [{ id: "s1", run: "r1", control: "C01", text: "Lock it." }],
      answers: [
        { run: "r1", control: "C01", outcome: "drafted" },
        { run: "r1", control: "5.1", outcome: "not-applicable", reason: "No data." },
      ],
      controls: [],
    });
    expect(await read("a.json", `[${JSONL.replace("\n", ",\n")}]`)).toEqual(imported);
    const csv =
      "ID;Run;Model;Configuration;Control;Text;Outcome;Reason\ns1;r1;m;base;C01;Lock it.\n;r1;;;5.1;;N/A;No data.";
    expect(await read("a.csv", csv)).toEqual(imported);
  });

  it("get ids that do not depend on their order, and a run named after the file", async () => {
    const [one, two] = ["One.", "Two."].map((text) => ({ control: "X", text }));
    const first = await read("monday.jsonl", lines(one, two), { model: "m" });
    expect(first.runs).toEqual([{ id: "monday", model: "m", configuration: "monday" }]);
    expect((await read("monday.jsonl", lines(two, one, two))).statements.toReversed()).toEqual(first.statements);
  });

  it("keep the control 5.10 apart from 5.1, even as a number", async () => {
    const { statements } = await read("a.jsonl", '{"control": 5.10, "text": "Say \\"a\\": 1.10, twice."}');
    expect(statements).toMatchObject([{ control: "5.10", text: 'Say "a": 1.10, twice.' }]);
  });

  it("in the study's JSON find their controls by text, or define new ones", async () => {
    const answer = (nfr, ...list) => ({ nfr, adapted_nfr: { applicability_reason: "Why.", requirements_list: list } });
    const run = [
      answer("encrypt stored {records}", { name: "Disk", description: "Encrypt it." }),
      answer("Guard doors."),
    ];
    expect(await read("g0.json", JSON.stringify(run))).toMatchObject({
      statements: [{ run: "g0", control: "5.1", title: "Disk", text: "Encrypt it." }],
      answers: [{ outcome: "drafted" }, { control: "C02", outcome: "not-applicable", reason: "Why." }],
      controls: [{ id: "C02", text: "Guard doors." }],
    });
  });

  it.each([
    [{ text: "Other." }, /"s1" is at both .*line 1 and .*line 2/],
    [{ id: "s2", model: "n" }, /line 2: run "r1" has the models "m", "n"/],
    [{ outcome: "not-applicable" }, /both drafted and not-applicable/],
    [{ outcome: "perhaps" }, /outcome "perhaps" is unknown/],
    [{ text: " " }, /line 2 has no "text"/],
    [{ text: {} }, /"text" must be text, not an object/],
    [{ control: null }, /line 2 names no control/],
  ])("are refused when a second has %j", (change, message) =>
    expect(read("a.jsonl", lines(DRAFT, { ...DRAFT, ...change }))).rejects.toThrow(message),
  );
});

const MARKDOWN = `# Our specification
Written last spring.
## Sign-in (C01)
REQ-1: Lock after five tries.
REQ-2: Tell the user
by post.
### REQ-3 Unlocking
A clerk unlocks.
## 2. Stored records are encrypted
- Encrypt:
  - disks
  - tapes
## 5.1 Visitors
| ID | Requirement |
|---|---|
| V-1 | Escort them. |
`;

describe("the team's requirements", () => {
  it("are found in Markdown, under controls matched by id or by close text", async () =>
    expect(await read("spec.md", MARKDOWN)).toEqual({
      kind: "requirements",
      requirements: [
        { reference: "REQ-1", control: "C01", text: "Lock after five tries." },
        { reference: "REQ-2", control: "C01", text: "Tell the user by post." },
        { reference: "REQ-3", title: "Unlocking", control: "C01", text: "A clerk unlocks." },
        { control: "5.1", text: "Encrypt:\n- disks\n- tapes" },
        { reference: "V-1", control: "", text: "Escort them." },
      ],
      controls: [],
      omissions: [expect.stringMatching(/^Left out, because they are not requirements: "/)],
    }));

  it("are found in DOCX, under a control's title", async () =>
    expect((await read("spec.docx", docx(["# Lockout", "It shall lock."]))).requirements).toEqual([
      { control: "C01", text: "It shall lock." },
    ]));

  it("are found in a table, with or without a control", async () => {
    const rows = [
      ["Ref", "Requirement", "Control"],
      ["R1", "Lock.", "C01"],
      ["R2", "Encrypt stored records."],
      ["R3", "Smile."],
    ];
    const { requirements, controls } = await read("spec.xlsx", xlsx({ Sheet: rows }));
    expect(requirements.map(({ reference, control }) => `${reference} ${control}`)).toEqual([
      "R1 C01",
      "R2 5.1",
      "R3 ",
    ]);
    expect(controls).toEqual([]);
  });

  it.each([
    ["C01, 5.1", ["C01", "5.1"]],
    ["C01 / 5.1", ["C01", "5.1"]],
    ["C01 and 5.1", ["C01", "5.1"]],
    ["C01 5.1", ["C01", "5.1"]],
    ["c01;C01\n9.9", ["C01", "9.9"]],
    ["C01 Lockout; 5.1 Encrypt records", ["C01", "5.1"]],
    ["5.1, which is about disks", ["5.1"]],
    ["Keys of 128, 192, 256 bits", ["C02"]],
  ])("are filed under every control that %j lists", async (cell, ids) => {
    const { requirements } = await read("spec.csv", `Ref,Requirement,Control\nR1,Lock.,"${cell}"`);
    expect(requirements.map(({ control, otherControls = [] }) => [control, ...otherControls])).toEqual([ids]);
  });

  const texts = async (name, content) =>
    (await read(name, content)).requirements.map(({ reference, text }) => (reference ? `${reference}|${text}` : text));

  it("keep a subject that looks like a reference", async () => {
    const whole = [
      "AES-256 shall be used.",
      "S3 buckets shall be private.",
      "2.5 GB shall be kept.",
      "TLS1.3 must do.",
    ];
    expect(await texts("a.md", whole.join("\n\n"))).toEqual(whole);
    expect(await texts("a.md", "1.1 Lock.\n1.2 MFA is needed.\n\nREQ-1 a door shall lock.")).toEqual([
      "1.1|Lock.",
      "1.2|MFA is needed.",
      "REQ-1|a door shall lock.",
    ]);
  });

  it("stay whole when a line is wrapped before a name or a number", async () => {
    const wrapped = [
      "It shall accept only TLS\n1.2 or later.",
      "It shall use\nAES-256.",
      "2.5 GB shall do.",
      "1.5 GB shall too.",
    ];
    expect(await texts("a.md", wrapped.join("\n\n"))).toEqual(wrapped.map((text) => text.replace("\n", " ")));
    expect(await texts("a.md", "1.1 Lock\n1.2 Ring")).toEqual(["1.1|Lock", "1.2|Ring"]);
  });

  it("are not taken from a table of contents, but are from a section on contents", async () =>
    expect(await texts("a.md", "# Contents\n- Files\n# File contents\n- Sign them.")).toEqual(["Sign them."]));

  it("are found in other languages, under any header, and below a requirement's other fields", async () => {
    const markdown = `Das Portal muss sperren.\n\nEl portal deberá avisar.\n\n门户必须记录。\n\n- A bullet
\n| ID | Anforderung |\n|---|---|\n| R1 | Es darf nicht loggen. |
\n### REQ-9 Timeout\n\nStatus: approved\n\nSessions end after 15 minutes.`;
    expect(await texts("a.md", markdown)).toEqual([
      "Das Portal muss sperren.",
      "El portal deberá avisar.",
      "门户必须记录。",
      "R1|Es darf nicht loggen.",
      "REQ-9|Sessions end after 15 minutes.",
    ]);
    expect((await read("a.md", markdown)).omissions).toEqual([
      'Left out, because they are not requirements: "Status: approved", "A bullet".',
    ]);
  });

  it("are taken from the column that obliges", async () =>
    expect(await texts("a.csv", "Issue key,Summary,Description\nS-1,It shall lock,See the notes")).toEqual([
      "S-1|It shall lock",
    ]));

  it("are refused when there are none", () =>
    expect(read("spec.md", "# Title")).rejects.toThrow(/contains no requirements/));
});

describe("a worksheet", () => {
  const filled = (cells) =>
    `Candidate,Requirement,Project,Revision,Decision,Duplicate of,Priority\nk1,Lock.,p,3,${cells}`;

  it("reads back as it was exported", async () => {
    const row = {
      candidate: "k1",
      text: "=Lock.",
      control: controls[0],
      support: { yes: 1, cast: 2 },
      passages: [],
      flags: [],
    };
    const workbook = await writeWorksheet({ project: "007", revision: 3, rows: [{ ...row, priority: "low" }] });
    expect(await read("w.xlsx", workbook)).toEqual({
      kind: "worksheet",
      rows: [
        expect.objectContaining({ candidate: "k1", text: "=Lock.", project: "007", revision: 3, priority: "low" }),
      ],
    });
  });

  it.each([
    ["Accepted.,,HIGH", { decision: "accept", priority: "high" }],
    ["yes,,med", { decision: "accept", priority: "medium" }],
    ["ｙｅｓ,,High.", { decision: "accept", priority: "high" }],
    ["No", { decision: "reject" }],
    ["?", { decision: "defer" }],
    [",k2", { decision: "duplicate", duplicateOf: "k2" }],
    ["Duplicate of k2", { decision: "duplicate", duplicateOf: "k2" }],
  ])("understands %j", async (cells, expected) =>
    expect((await read("w.csv", filled(cells))).rows).toMatchObject([expected]),
  );

  it.each([
    ["x", /"x" is not a decision/],
    ["duplicate", /a duplicate, but does not say of what/],
    ["yes,,urgent", /"urgent" is not a priority/],
    ["yes\n,My own idea.", /lacks its Candidate/],
  ])("does not guess at %j", async (cells, message) =>
    expect((await read("w.csv", filled(cells))).rows.at(-1).problem).toMatch(message),
  );
});

it.each([
  ["a.jsonl", JSONL],
  ["a.json", '[{"nfr":"Lock.","adapted_nfr":{"requirements_list":[{"name":"a","description":"b"}]}}]'],
  ["a.md", MARKDOWN],
  ["a.csv", "id,run,control,text\ns1,r1,C01,Lock.\ns2,r2,C01,Ring."],
])("reads a damaged %s soundly, or refuses it with one line", (name, content) =>
  fc.assert(
    fc.asyncProperty(damaged(content), async (text) => {
      const imported = await readOrRefused(() => read(name, text));
      const items = imported?.statements ?? imported?.requirements ?? [];
      expect(items.filter(({ run, control, text }) => (run && !control) || !text)).toEqual([]);
    }),
  ),
);

describe.runIf(hasShared())("the study's files", () => {
  const corpus = (name) => shared("corpus/ai4i4", name);

  it("give the same 797 statements as JSON Lines and as 24 files of runs", async () => {
    const { controls } = await readCatalog(corpus("controls.csv"));
    const names = readdirSync(corpus("raw")).filter((name) => /_requirements.*json$/.test(name));
    const runs = await Promise.all(names.map((name) => readImport(corpus(`raw/${name}`), { controls })));
    const content = ({ statements }) => statements.map(({ control, text }) => `${control} ${text}`);
    const whole = content(await readImport(corpus("statements.jsonl"), { controls }));
    expect(whole).toHaveLength(797);
    expect(runs.flatMap(content).sort()).toEqual(whole.sort());
  });

  it("put each of the analysts' 30 requirements under its control", async () => {
    const { controls } = await readCatalog(corpus("controls.csv"));
    const imported = await readImport(corpus("raw/h_requirements.md"), { controls });
    expect(imported.requirements).toHaveLength(30);
    expect(imported.controls).toEqual([]);
    for (const { reference, control } of imported.requirements)
      expect(control).toBe(controls[Number.parseInt(reference, 10) - 1].id);
  });
});
