import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { readSheet } from "read-excel-file/node";
import { expect, test } from "vitest";
import { importFiles } from "../src/index.js";
import { importRows, opened } from "./support/projects.js";
import { scratch } from "./support/scratch.js";

const TEXTS = ["Sign-ins shall be logged.", "Backups shall be encrypted.", "Dormant accounts shall be disabled."];

/** Exports the worksheet, and returns the function that sends it back with cells filled in, by candidate and column. */
async function handedOut(prepare = async (_folder) => {}) {
  const folder = scratch();
  await importRows(
    folder,
    TEXTS.map((text, index) => ({ id: `s${index}`, run: "r", control: "ABC"[index], text })),
  );
  await prepare(folder);
  const project = await opened(folder);
  const sheet = await readSheet(Buffer.from(await project.export("worksheet")));
  const header = sheet.find((row) => row.includes("Candidate"));
  const sendBack = (cells, into = folder, options = {}) => {
    const filled = sheet.map((row) =>
      row.map((cell, column) => cells[row[header.indexOf("Candidate")]]?.[header[column]] ?? cell),
    );
    writeFileSync(join(folder, "filled.csv"), Papa.unparse(filled));
    return importFiles([join(folder, "filled.csv")], { project: into, ...options });
  };
  return { folder, project, sendBack };
}

test("a colleague's decisions come back once", async () => {
  const { project, sendBack } = await handedOut();
  const cells = {
    "A#1": { Decision: "Accept", Requirement: "Log all sign-ins.", Priority: "High", Reviewer: "colleague" },
    "B#1": { Decision: "duplicate", "Duplicate of": "A#1" },
  };
  expect((await sendBack(cells)).problems).toEqual([]);
  const { length } = project.history();
  await sendBack(cells);
  expect(project.history()).toHaveLength(length);
  expect(project.specification().requirements).toMatchObject([
    { text: "Log all sign-ins.", priority: "high", acceptedBy: "colleague", controls: ["A", "B"] },
  ]);
  expect(project.candidate("C#1").history).toEqual([]);
});

test("a row never overwrites what was done since, and the other rows still count", async () => {
  const { project, sendBack } = await handedOut();
  await project.decide(
    [
      { kind: "accept", candidate: "A#1" },
      { kind: "edit", candidate: "C#1", text: "Reworded." },
    ],
    { by: "analyst" },
  );
  const { problems } = await sendBack({ "A#1": { Decision: "reject" }, "B#1": { Decision: "reject" } });
  expect(problems).toEqual([expect.stringMatching(/row \d+ was left out.*analyst has already/)]);
  expect(["A#1", "B#1", "C#1"].map((id) => project.candidate(id).status)).toEqual(["accepted", "rejected", "open"]);
  expect(project.candidate("C#1").text).toBe("Reworded.");
});

test("another project's worksheet is refused", async () => {
  const { sendBack } = await handedOut();
  await expect(sendBack({ "A#1": { Decision: "accept" } }, scratch())).rejects.toThrow(/another project/);
});

test("a colleague may send the sheet again, but not over another's rows", async () => {
  const { project, sendBack } = await handedOut();
  const row = (Decision, Reviewer) => ({ "A#1": { Decision, Reviewer, Note: "Ask the vendor." } });
  await sendBack(row("defer", "first"));
  expect((await sendBack(row("reject", "second"))).problems).toEqual([expect.stringMatching(/first has already/)]);
  expect((await sendBack(row("accept", "first"))).problems).toEqual([]);
  expect(project.candidate("REQ-001").notes).toMatchObject([{ text: expect.stringContaining("Ask the vendor.") }]);
});

test("a worksheet whose Decision column was renamed is refused", async () => {
  const { sendBack } = await handedOut();
  await expect(sendBack({ Candidate: { Decision: "Verdict" } })).rejects.toThrow(/without its "Decision".*"Verdict"/);
});

test("a sheet from another copy of the project decides nothing that it did not show", async () => {
  const copy = scratch();
  const { sendBack } = await handedOut(async (folder) => {
    cpSync(folder, copy, { recursive: true });
    await importRows(folder, [{ run: "r", control: "D", text: "Cranes shall be locked." }]);
    await (await opened(folder)).decide({ kind: "note", candidate: "A#1", text: "Later." });
  });
  await importRows(copy, [{ run: "r", control: "D", text: "Tugs shall be insured." }]);
  const other = await opened(copy);
  await other.decide({ kind: "reject", candidate: "B#1" }, { by: "analyst" });
  const accept = { Decision: "accept" };
  const { problems } = await sendBack(
    { "D#1": { ...accept, Requirement: "Lock cranes." }, "B#1": accept, "C#1": accept },
    copy,
  );
  expect(problems).toHaveLength(2);
  expect(other.candidate("D#1")).toMatchObject({ status: "open", text: "Tugs shall be insured." });
  expect(["B#1", "C#1"].map((id) => other.candidate(id).status)).toEqual(["rejected", "accepted"]);
});

test("a row counts again after an undo, and so does an earlier answer", async () => {
  const { project, sendBack } = await handedOut();
  const send = async (Decision, Requirement = undefined) => {
    const { problems } = await sendBack({ "A#1": { Decision, Requirement, Reviewer: "colleague" } });
    return [problems, project.candidate("A#1").status, project.candidate("A#1").text];
  };
  await send("reject");
  await project.decide({ kind: "undo" });
  expect(await send("reject")).toEqual([[], "rejected", TEXTS[0]]);
  expect(await send("accept", "Log them.")).toEqual([[], "accepted", "Log them."]);
  expect(await send("reject")).toEqual([[], "rejected", TEXTS[0]]);
});

test("a row with no name goes under the importer's only if they say so", async () => {
  const { folder, project, sendBack } = await handedOut();
  await sendBack({ "A#1": { Decision: "accept" } });
  await sendBack({ "B#1": { Decision: "accept" } }, folder, { by: "importer" });
  expect(project.history().map(({ by }) => by)).toEqual(["unnamed reviewer (filled.csv)", "importer"]);
});

test("a row that cannot be understood is reported, and a duplicate keeps its reason", async () => {
  const { project, sendBack } = await handedOut();
  const { problems } = await sendBack({
    "A#1": { Decision: "reject", "Duplicate of": "C#1" },
    "B#1": { "Duplicate of": "C#1", Reason: "The same duty" },
    "C#1": { Decision: "perhaps" },
  });
  expect(problems.sort()).toEqual(
    expect.arrayContaining([
      expect.stringMatching(/both reject and a duplicate/),
      expect.stringMatching(/not a decision/),
    ]),
  );
  expect(project.history()).toMatchObject([{ kind: "duplicate-of", candidate: "B#1", reason: "The same duty" }]);
});

test("an edited row is not laid over a wording that changed meanwhile", async () => {
  const { project, sendBack } = await handedOut();
  await project.decide({ kind: "edit", candidate: "A#1", text: "Reworded." });
  const { problems } = await sendBack({ "A#1": { Decision: "accept", Requirement: "Mine." } });
  expect(problems).toEqual([expect.stringMatching(/wording of A#1 has changed/)]);
});

test("a reason that names a kind of rejection is that kind, once", async () => {
  const { project, sendBack } = await handedOut();
  const cells = { "A#1": { Decision: "reject", Reason: "Already covered" } };
  await sendBack(cells);
  await sendBack(cells);
  expect(project.history()).toMatchObject([{ kind: "reject", alreadyCovered: true }]);
});
