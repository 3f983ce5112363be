import { basename } from "node:path";
import { ReqfuseError } from "../../domain/errors.js";
import { currentSandbox } from "../../files/sandbox.js";
import { parseRequest } from "../../review/decision-schema.js";
import type { Store } from "../../store/store.js";
import type { FilledRow } from "../../worksheet/read.js";
import { applyRows } from "../../worksheet/rows.js";
import { loadState } from "../project/load-state.js";

/** Makes the decisions in a filled-in worksheet, and returns a line for each row that it could not apply. */
export function applyWorksheet(
  store: Store,
  { path, rows, by }: { path: string; rows: FilledRow[]; by?: string },
): string[] {
  const foreignRow = rows.find(({ project, problem }) => !problem && project !== store.fact("identity")?.id);
  if (foreignRow)
    throw new ReqfuseError(`${path}, row ${foreignRow.row} is from another project. Import it there.`, { file: path });

  const { decisions, leftOut } = applyRows(loadState(store), rows, {
    // Whoever imports the sheet did not decide its rows.
    by: by?.trim() || `unnamed reviewer (${basename(path)})`,
    at: new Date().toISOString(),
    signer: currentSandbox()?.signer,
    parse: parseRequest,
  });
  for (const decision of decisions) store.decisions.append(decision);
  return leftOut.map(({ row, reason }) => `${path}, row ${row} was left out. ${reason}`);
}
