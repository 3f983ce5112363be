import { ReqfuseError } from "../domain/errors.js";
import type { Run } from "../domain/statement.js";
import { headerKey, quoted } from "../files/header.js";
import { cellOf, type Row, readTable, type Table } from "../files/table.js";
import { nameIn } from "./cells.js";

export const RUN_COLUMNS = { run: ["run id", "worker"], configuration: ["config"], model: ["llm"] };

/** Which model and configuration each run belongs to. */
export interface RunsFile {
  place: string;
  /** Falls back on a name that differs only in case or punctuation, as a retyped header may. */
  find(id: string): Run | undefined;
}

/** Either of model and configuration stands in for the other. With neither, a run is a model of its own. */
export function runIn(table: Table<keyof typeof RUN_COLUMNS>, row: Row): Run {
  const id = nameIn(table, row, "run");
  const [model, configuration] = [cellOf(table, row, "model"), cellOf(table, row, "configuration")];
  return { id, model: model || configuration || id, configuration: configuration || model || id };
}

export async function readRunsFile(path: string): Promise<RunsFile> {
  const table = await readTable(path, {
    columns: { ...RUN_COLUMNS, run: [...RUN_COLUMNS.run, "id"] },
    required: ["run"],
  });
  const { place, at } = table;
  if (at.model === undefined && at.configuration === undefined) {
    throw new ReqfuseError(`${place} needs a "model" or a "configuration" column, but has ${quoted(table.header)}.`);
  }
  const exact = new Map<string, Run>();
  const loose = new Map<string, Run | undefined>();
  for (const row of table.rows) {
    const run = runIn(table, row);
    if (exact.has(run.id)) {
      throw new ReqfuseError(`${place}, row ${row.number}: the run ${quoted([run.id])} is listed twice. Remove one.`);
    }
    exact.set(run.id, run);
    loose.set(headerKey(run.id), loose.has(headerKey(run.id)) ? undefined : run);
  }
  return { place, find: (id) => exact.get(id) ?? loose.get(headerKey(id)) };
}

export function describeRuns(runs: Run[], file: RunsFile): Run[] {
  const unknown = runs.filter(({ id }) => !file.find(id)).map(({ id }) => id);
  if (unknown.length === 0) return runs.map((run) => ({ ...run, ...file.find(run.id), id: run.id }));
  throw new ReqfuseError(
    `${file.place} does not list ${quoted(unknown)}, which the vote table has. Add a row for each.`,
  );
}
