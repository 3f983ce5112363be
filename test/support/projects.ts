import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { importFiles, openProject } from "../../src/index.js";
import { startMockModel } from "./mock-model.js";
import { scratch } from "./scratch.js";

export const SYSTEM = `# Harbour office

## Portal

Clerks use the portal to register arriving ships and their cargo. Agents of shipping lines sign in from outside with a password, and upload manifests through the gateway before a ship may berth.

## Storage

Manifests and invoices are records in the ledger database. The backup service copies them every night to a second site, where the security officer keeps the keys in a safe.
`;

export const CONTROLS = "id,text\nA,Protect {records}.\nB,Guard {sign-in points}.\n";

/** A folder with a description and two controls, a mock model, and the options that run the paper's chain on them. */
export async function draftable(mockOptions = {}) {
  const project = scratch({ "system.md": SYSTEM, "controls.csv": CONTROLS });
  const mock = await startMockModel(mockOptions);
  onTestFinished(mock.close);
  const options = {
    project,
    system: [join(project, "system.md")],
    controls: join(project, "controls.csv"),
    models: [mock.spec()],
    chain: "compact",
  };
  const write = (name, text) => writeFileSync(join(project, name), text);
  return { project, mock, options, write };
}

export const jsonLines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

export function importRows(folder, rows, options = {}) {
  writeFileSync(join(folder, "rows.jsonl"), jsonLines(rows));
  return importFiles([join(folder, "rows.jsonl")], { project: folder, ...options });
}

/** The project in a folder, closed when the test ends. */
export async function opened(folder, options = {}) {
  const project = await openProject(folder, options);
  onTestFinished(() => project.close());
  return project;
}
