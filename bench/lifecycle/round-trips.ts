import { readSheet } from "read-excel-file/node";
import { check, type ExportFormat, importFiles, type Project, undoImport } from "reqfuse";
import { EXPORT_FORMATS } from "../../src/export/formats.js";
import { jiraExport, jiraRows } from "../../test/support/jira.js";
import { csv, saverIn } from "./files.js";
import type { Prose } from "./prose.js";
import { requireNoProblems, type Time } from "./scenario.js";

/** Writes every format, and takes back what Jira, a test runner and a colleague make of them. */
export async function exportAndImport(project: Project, prose: Prose, time: Time): Promise<void> {
  const save = saverIn(project.folder);
  const here = { project: project.folder };
  const exported = new Map<ExportFormat, string | Uint8Array>();
  for (const format of Object.keys(EXPORT_FORMATS) as ExportFormat[])
    exported.set(format, await time(`Export, ${format}`, () => project.export(format)));
  const json = save("out/v1.json", exported.get("json") ?? "");
  await time("Check an export", () => check(json, { ...here, baseline: "v1" }));

  const importing = (name: string, path: string) => time(name, () => importFiles([path], here).then(requireNoProblems));
  const issues = jiraRows(exported.get("jira") ?? "").map((row, at) => ({ ...row, "Issue Key": `SEC-${at + 1}` }));
  await importing("Import Jira's issues", save("in/jira.csv", jiraExport(issues)));
  const tests = issues.map((_, at) => `<testcase name="REQ-${at + 1} ${prose.title()}"/>`);
  await importing("Import test results", save("in/tests.xml", `<testsuite>${tests.join("")}</testsuite>`));
  const [header = [], ...rows] = await readSheet(Buffer.from(exported.get("worksheet") ?? ""));
  const filled = rows.map((row) => row.with(header.indexOf("Decision"), prose.pick(["accept", "reject", "defer"])));
  await importing("Import a worksheet", save("in/worksheet.csv", csv([header, ...filled])));
  await time("Undo that import", () => undoImport(here));
  await project.refresh();
}
