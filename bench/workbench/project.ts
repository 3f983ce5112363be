import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Shape, SYSTEM, syntheticDrafts } from "../features/workload.js";
import { BIN, measureProcess, scratchFolder } from "../support/measure.js";

/** Works on a project of synthetic drafts. Another process imports them, so that this one stays small and idle. */
export function inProject<Result>(shape: Shape, work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = scratchFolder();
  const drafts = join(folder, "drafts.jsonl");
  writeFileSync(drafts, syntheticDrafts(shape));
  measureProcess([BIN, "import", drafts, "--system", fileURLToPath(SYSTEM), "--project", folder], 1);
  return work(folder);
}
