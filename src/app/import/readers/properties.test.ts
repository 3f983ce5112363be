import fc from "fast-check";
import { dump } from "js-yaml";
import Papa from "papaparse";
import { describe, expect, it } from "vitest";
import { anyDamage, readOrRefused } from "../../../../test/support/damage.js";
import { zip } from "../../../../test/support/documents.js";
import { exportedBytes } from "../../../../test/support/exported.js";
import { docx, xlsx } from "../../../../test/support/office.js";
import { anyPhrase, each, escaped } from "../../../../test/support/outline.js";
import { saved } from "../../../../test/support/saved.js";
import { FEW_RUNS } from "../../../../test/support/seed.js";
import { sampleSpecification } from "../../../../test/support/specification.js";
import { readImport } from "./read-import.js";

const options = { controls: [{ id: "C01", text: "Guard the doors." }], issueKeys: new Set(["SEC-1"]) };
const read = (name, content) => readImport(saved(name, content), options);

const survivesDamage = (name, original) =>
  fc.assert(
    fc.asyncProperty(original.chain(anyDamage), async (bytes) => {
      const imported = await readOrRefused(() => read(name, bytes));
      expect(imported?.requirements?.filter(({ text }) => !text.trim()) ?? []).toEqual([]);
      expect(JSON.stringify(imported ?? "")).not.toMatch(/undefined|\[object /);
    }),
    FEW_RUNS,
  );

const someOf = (item) => fc.array(item, { minLength: 1, maxLength: 5 });
const anyRequirements = fc
  .uniqueArray(anyPhrase, { minLength: 1, maxLength: 5 })
  .map((texts) => texts.map((text, n) => ({ reference: `SEC-${n + 1}`, text: `${text} shall be locked.` })));

const rows = (requirements) => [
  ["ID", "Requirement", "Control"],
  ...requirements.map(({ reference, text }) => [reference, text, "C01"]),
];
const lines = (requirements) => requirements.map(({ reference, text }) => `${reference}: ${text}`);
const doorstop = (requirements) =>
  Object.fromEntries(
    requirements.map(({ reference, text }, n) => [reference, { level: `1.${n + 1}`, normative: true, text }]),
  );
const strictDoc = (requirements) => ({
  DOCUMENTS: [
    { TITLE: "Shop", NODES: requirements.map(({ reference, text }) => ({ UID: reference, STATEMENT: text })) },
  ],
});

function reqif(requirements) {
  const value = (name, text) =>
    `<ATTRIBUTE-VALUE-STRING THE-VALUE="${escaped(text)}"><DEFINITION><REF>ReqIF.${name}</REF></DEFINITION></ATTRIBUTE-VALUE-STRING>`;
  const objects = each(
    requirements,
    ({ reference, text }) =>
      `<SPEC-OBJECT IDENTIFIER="${reference}"><VALUES>${value("ForeignID", reference)}${value("Text", text)}</VALUES></SPEC-OBJECT>`,
  );
  return `<REQ-IF><CORE-CONTENT><REQ-IF-CONTENT><SPEC-OBJECTS>${objects}</SPEC-OBJECTS></REQ-IF-CONTENT></CORE-CONTENT></REQ-IF>`;
}

/** With an attachment, and the entry that macOS adds for a file's attributes. */
const reqifArchive = ([first, ...others]) =>
  zip({
    "one.reqif": reqif([first]),
    "__MACOSX/._one.reqif": Uint8Array.of(0, 5, 22, 7, 0, 2, 0, 0),
    "files/notes.txt": "The kiosk shall be left out.",
    ...(others.length > 0 && { "more/TWO.REQIF": reqif(others) }),
  });

describe.each([
  ["table.csv", (requirements) => Papa.unparse(rows(requirements))],
  ["table.xlsx", (requirements) => xlsx({ Sheet: rows(requirements) })],
  ["list.md", (requirements) => each(lines(requirements), (line) => `- ${line}\n`)],
  ["list.html", (requirements) => each(lines(requirements), (line) => `<p>${escaped(line)}</p>`)],
  ["list.docx", (requirements) => docx(["# Requirements", ...lines(requirements)])],
  ["doorstop.yml", (requirements) => dump(doorstop(requirements))],
  ["doorstop.json", (requirements) => JSON.stringify(doorstop(requirements))],
  ["strictdoc.json", (requirements) => JSON.stringify(strictDoc(requirements))],
  ["a.reqif", reqif],
  ["a.reqifz", reqifArchive],
])("any requirements in %s", (name, write) => {
  it("come back with their ids, in order", () =>
    fc.assert(
      fc.asyncProperty(anyRequirements, async (requirements) => {
        expect((await read(name, write(requirements))).requirements).toMatchObject(requirements);
      }),
      FEW_RUNS,
    ));

  it("are read or refused when they are damaged", () => survivesDamage(name, anyRequirements.map(write)));
});

it.each([
  ["json", "a.json"],
  ["oscal", "a.json"],
  ["csv", "a.csv"],
  ["jira", "a.csv"],
  ["md", "a.md"],
  ["worksheet", "a.xlsx"],
])("a damaged %s export is read or refused", async (format, name) =>
  survivesDamage(name, fc.constant(await exportedBytes(format, sampleSpecification()))),
);

describe("any JUnit report", () => {
  const anyTests = someOf(
    fc.record({
      name: anyPhrase,
      number: fc.integer({ min: 100, max: 9999 }),
      result: fc.constantFrom("passed", "failed", "skipped"),
      time: fc.date({ min: new Date("2000"), max: new Date("2100"), noInvalidDate: true }),
      offset: fc.integer({ min: -9, max: 9 }),
    }),
  );
  const stamp = (time, hours) =>
    new Date(time.getTime() + hours * 3_600_000)
      .toISOString()
      .replace("Z", `${hours < 0 ? "-" : "+"}0${Math.abs(hours)}:00`);
  const report = (tests) =>
    `<testsuites>${each(tests, ({ name, number, result, time, offset }) => `<testsuite timestamp="${stamp(time, offset)}"><testcase name="${escaped(name)} req_${number}">${{ passed: "", failed: "<failure/>", skipped: "<skipped/>" }[result]}</testcase></testsuite>`)}</testsuites>`;

  it("gives each test's requirement, result and time", () =>
    fc.assert(
      fc.asyncProperty(anyTests, async (tests) => {
        expect((await read("a.xml", report(tests))).tests).toMatchObject(
          tests.map(({ number, result, time }) => ({
            requirements: [`REQ-${number}`],
            result,
            ranAt: time.toISOString(),
          })),
        );
      }),
      FEW_RUNS,
    ));

  it("is refused wherever it is cut short", () =>
    fc.assert(
      fc.asyncProperty(anyTests.map(report), fc.nat(), async (xml, at) => {
        expect((await readOrRefused(() => read("a.xml", xml.slice(0, at % xml.length))))?.tests ?? []).toEqual([]);
      }),
      FEW_RUNS,
    ));

  it("is read or refused when it is damaged", () => survivesDamage("a.xml", anyTests.map(report)));
});

describe("any export of Jira's", () => {
  const anyIssues = someOf(
    fc.record({
      summary: anyPhrase,
      status: anyPhrase,
      description: someOf(anyPhrase).map((texts) => texts.join(',\n"')),
    }),
  ).map((issues) => issues.map((issue, n) => ({ ...issue, key: `SEC-${n + 1}` })));
  const HEADERS = { key: "Issue key", summary: "Summary", status: "Status", description: "Description" };
  const anyFile = fc
    .tuple(anyIssues, fc.shuffledSubarray(Object.keys(HEADERS), { minLength: 4 }), fc.constantFrom(",", ";"))
    .map(([issues, fields, delimiter]) => ({
      issues,
      text: Papa.unparse(
        [HEADERS, ...issues].map((issue) => fields.map((field) => issue[field])),
        { delimiter },
      ),
    }));

  it("gives its issues, whatever the order of its columns", () =>
    fc.assert(
      fc.asyncProperty(anyFile, async ({ issues, text }) => {
        expect((await read("a.csv", text)).issues).toMatchObject(issues);
      }),
      FEW_RUNS,
    ));

  it("is read or refused when it is damaged", () =>
    survivesDamage(
      "a.csv",
      anyFile.map(({ text }) => text),
    ));
});

it("gives each row of any filled worksheet its decision, however it is spelt", () => {
  const spellings = { accept: ["Accept", "YES", "ok."], reject: ["Rejected", "no"], defer: ["later", "?"] };
  const anyRow = fc.constantFrom(...Object.keys(spellings)).chain((decision) =>
    fc.record({
      decision: fc.constant(decision),
      typed: fc.constantFrom(...spellings[decision]),
      text: anyPhrase,
      note: anyPhrase,
    }),
  );
  return fc.assert(
    fc.asyncProperty(someOf(anyRow), async (filled) => {
      const Queue = [
        ["Candidate", "Requirement", "Decision", "Note", "Project", "Revision"],
        ...filled.map(({ text, typed, note }, n) => [`C01#${n + 1}`, text, typed, note, "p", 7]),
      ];
      expect((await read("w.xlsx", xlsx({ Queue }))).rows).toMatchObject(
        filled.map(({ typed: _, ...row }, n) => ({ ...row, candidate: `C01#${n + 1}`, revision: 7 })),
      );
    }),
    FEW_RUNS,
  );
});
