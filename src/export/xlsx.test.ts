import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { exportedBytes, sheetsIn } from "../../test/support/exported.js";
import { modelledSpecification } from "../../test/support/modelled-specification.js";
import { sampleRequirement, sampleSpecification } from "../../test/support/specification.js";

async function columnsOf(sheet, headers, specification = sampleSpecification()) {
  const [header, ...rows] = (await sheetsIn(await exportedBytes("xlsx", specification)))[sheet];
  return rows.map((row) => headers.map((name) => row[header.indexOf(name)]));
}

test("the matrix has the same links both ways, and shows the controls with none", async () => {
  const links = [
    ["REQ-001", "8.5"],
    ["REQ-002", "8.5"],
    ["REQ-001", "AC-2(1)"],
    ["REQ-004", "AC-2(1)"],
  ];
  const unlinked = ["8.10", "8.23", "8.30", "8.24"].map((control) => [null, control]);
  expect(await columnsOf("Requirement to control", ["Requirement", "Control"])).toEqual(links.toSorted());
  expect(await columnsOf("Control to requirement", ["Requirement", "Control"])).toEqual([...links, ...unlinked]);
});

test("the Statement of Applicability says of each control whether it is included, and why", async () => {
  const why = (text) => expect.stringContaining(text);
  const headers = ["Control", "Included", "Why", "Requirements", "Implementation"];
  expect(await columnsOf("Statement of Applicability", headers)).toEqual([
    ["8.5", "Yes", why("REQ-001 requires: The staff console"), "REQ-001, REQ-002", "1 planned, 1 partial"],
    ["AC-2(1)", "Yes", why("REQ-001 requires"), "REQ-001, REQ-004 (stale)", "1 planned, 1 implemented"],
    ["8.10", "Undecided", why("3 candidates unread"), null, null],
    ["8.23", "No", "No part of the system browses the web. Confirmed by analyst.", null, null],
    ["8.30", "No (unconfirmed)", why("no person has confirmed"), null, null],
    ["8.24", "Undecided", why("timed out"), null, null],
  ]);
});

test("each catalogue has its own statement, whose placeholders are filled and whose reasons are the system's", async () => {
  const specification = modelledSpecification();
  expect((await columnsOf("SoA house", ["Control text", "Why", "Verified"], specification))[0]).toEqual([
    "Depot staff prove who they are, by means that suit the risk, before they reach functions.\nApplies to: Staff console, Locker service.",
    "Needed against T1 (Stolen password). A password alone opens every locker. 2 candidates unread or deferred.",
    "1 of 2",
  ]);
  expect(await columnsOf("SoA nist", ["Control text"], specification)).toEqual([
    ["Accounts are created, changed and closed by [not set: automated means].\nApplies to: Staff console."],
  ]);
});

test("a parameter can fill one control's placeholder", async () => {
  const parameters = { "automated means": "a script", "AC-2(1) automated means": "the staff directory" };
  const [[text]] = await columnsOf("SoA nist", ["Control text"], { ...modelledSpecification(), parameters });
  expect(text).toContain("closed by the staff directory.");
});

test("evidence, threats, risks and retired requirements have their sheets", async () => {
  const column = async (sheet, header) => (await columnsOf(sheet, [header], modelledSpecification())).flat();
  expect(await column("Evidence", "Link")).toEqual(["https://ci.example/run/7"]);
  expect(await column("Threats", "Addressed by")).toEqual(["REQ-001", "risk accepted", null]);
  expect(await column("Accepted risks", "Review by")).toEqual(["2026-03-01"]);
  expect(await column("Retired", "Former ID")).toEqual(["REQ-003"]);
});

test("a cell that looks like a formula or a number stays text", async () => {
  const texts = ["=1+1", "+1", "-1", "@SUM(A1)", "5.10", "_x0041_x001B_", "<f>1</f> & 认证"];
  const specification = sampleSpecification({ requirements: texts.map((text) => sampleRequirement({ text })) });
  expect((await columnsOf("Requirements", ["Requirement"], specification)).flat()).toEqual(texts);
  const parts = Object.values(unzipSync(await exportedBytes("xlsx", specification)));
  expect(parts.filter((part) => strFromU8(part).includes("<f>"))).toEqual([]);
});

test("a cell is cut, visibly, at Excel's limit", async () => {
  const specification = sampleSpecification({ requirements: [sampleRequirement({ text: "a".repeat(40_000) })] });
  expect(await columnsOf("Requirements", ["Requirement"], specification)).toEqual([[`${"a".repeat(32_766)}…`]]);
});
