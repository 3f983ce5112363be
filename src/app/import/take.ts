import { groupBy } from "../../domain/collections.js";
import type { Store } from "../../store/store.js";
import type { FilledRow } from "../../worksheet/read.js";
import { Regrouper } from "../merge/regroup.js";
import { loadState } from "../project/load-state.js";
import type { ImportedFile, Taken } from "./files.js";
import { storeIssues } from "./issues.js";
import { storeRequirements } from "./requirements.js";
import { storeStatements } from "./statements.js";
import { attachTests } from "./tests.js";
import { applyWorksheet } from "./worksheet.js";

/** Puts what the files hold into the store, and says of each file what its rows became. */
export function take(store: Store, files: ImportedFile[], by: string | undefined): Taken[] {
  const stored = files.map((file) => {
    const { path, content } = file;
    if (content.kind === "statements") return storeStatements(store, content, path);
    if (content.kind === "issues") return storeIssues(store, content, { path, by });
    if (content.kind === "tests") return attachTests(store, content, { by });
    return content.kind === "requirements" ? storeRequirements(store, content, { path, by }) : content;
  });
  regroup(
    store,
    stored.flatMap((taken) => ("changed" in taken ? taken.changed : [])),
  );
  // Decisions come last, when the candidates that they name are in place.
  return stored.map((taken, index) =>
    "changed" in taken ? taken : decideRows(store, { path: files[index]?.path ?? "", rows: taken.rows, by }),
  );
}

export function regroup(store: Store, controls: string[]): void {
  const changed = new Set(controls);
  new Regrouper(store).byText(store.controls.all().flatMap(({ id }) => (changed.has(id) ? id : [])));
}

function decideRows(store: Store, worksheet: { path: string; rows: FilledRow[]; by?: string }): Taken {
  const revision = store.decisions.since(0).length;
  const problems = applyWorksheet(store, worksheet);
  const made = groupBy(store.decisions.since(revision), ({ subjects }) => subjects[0]);
  const { review } = loadState(store);
  const rows = worksheet.rows.map(({ row, candidate, text }) => {
    const kinds = made.get(review.find(candidate)?.id)?.map(({ kind }) => kind);
    return { place: `row ${row}`, id: candidate, text, result: kinds ? `Decision: ${kinds.join(", ")}` : "No change" };
  });
  return { rows, changed: [], problems };
}
