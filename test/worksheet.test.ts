import { writeFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { readSheet } from "read-excel-file/node";
import { expect, test } from "vitest";
import { importFiles } from "../src/index.js";
import { importRows, opened } from "./support/projects.js";
import { scratch } from "./support/scratch.js";

const TEXTS = ["Sign-ins shall be logged.", "Backups shall be encrypted.", "Dormant accounts shall be disabled."];

/** Exports the worksheet, and returns the function that sends it back with cells filled in, by candidate and column. */
async function handedOut() {
  const folder = scratch();
  await importRows(
    folder,
    TEXTS.map((text, index) => ({ id: `s${index}`, run: "r", control: "ABC"[index], text })),
  );
  const project = await opened(folder);
  const sheet = await readSheet(Buffer.from(await project.export("worksheet")));
  const header = sheet.find((row) => row.includes("Candidate"));
  const sendBack = (cells, into = folder) => {
    const filled = sheet.map((row) =>
      row.map((cell, column) => cells[row[header.indexOf("Candidate")]]?.[header[column]] ?? cell),
    );
    writeFileSync(join(folder, "filled.csv"), Papa.unparse(filled));
    return importFiles([join(folder, "filled.csv")], { project: into });
  };
  return { project, sendBack };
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
  expect(problems).toEqual([expect.stringMatching(/row \d+ was left out.*analyst has meanwhile/)]);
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
  expect((await sendBack(row("reject", "second"))).problems).toEqual([expect.stringMatching(/first has meanwhile/)]);
  expect((await sendBack(row("accept", "first"))).problems).toEqual([]);
  expect(project.specification().requirements).toMatchObject([{ notes: [expect.stringContaining("Ask the vendor.")] }]);
});

test("a worksheet whose Decision column was renamed is refused", async () => {
  const { sendBack } = await handedOut();
  await expect(sendBack({ Candidate: { Decision: "Verdict" } })).rejects.toThrow(/without its "Decision".*"Verdict"/);
});
