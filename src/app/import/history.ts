import type { ImportRecord } from "../../domain/records.js";
import { IDS, type Rows } from "../../store/kinds.js";
import type { Store } from "../../store/store.js";
import { currentUser } from "../project/decisions.js";
import { lookAtProject } from "../project/work-on-project.js";

export type PastImport = Pick<ImportRecord, "number" | "files" | "by" | "at" | "undone">;

/** The imports that changed the project, oldest first. */
export const listImports = ({ project = "." }: { project?: string } = {}): Promise<PastImport[]> =>
  lookAtProject(project, async (store) =>
    store.imports.all().map(({ number, files, by, at, undone }) => ({ number, files, by, at, undone })),
  );

/** Does an import's work, and records what that added and replaced, so that it can be undone. */
export function recordImport<Result>(
  store: Store,
  { by, ...told }: Pick<ImportRecord, "files" | "rejections"> & { by?: string },
  work: () => Result,
): Result {
  const watch = <Kind extends keyof Rows>(kind: Kind, rows: () => Rows[Kind][]) => {
    const idOf: (row: Rows[Kind]) => string = IDS[kind];
    const before = new Map(rows().map((row) => [idOf(row), row]));
    return {
      added: () =>
        rows()
          .map(idOf)
          .filter((id) => !before.has(id)),
      replaced: () =>
        rows().flatMap((row) =>
          JSON.stringify(before.get(idOf(row))) === JSON.stringify(row) ? [] : (before.get(idOf(row)) ?? []),
        ),
    };
  };
  const watched = {
    statements: watch("statements", () => store.statements.all()),
    proposals: watch("proposals", () => store.proposals.all().filter(({ origin }) => origin === "team")),
    answers: watch("answers", () => store.answers.all()),
    runs: watch("runs", () => store.runs.all()),
    editions: watch("editions", () => store.editions.all()),
    controls: watch("controls", () => store.controls.all()),
  };
  const revision = (): number => store.decisions.since(0).length;
  const first = revision();
  const result = work();

  const added = Object.fromEntries(
    Object.entries(watched).map(([kind, { added }]) => [kind, added()]),
  ) as ImportRecord["added"];
  const replaced = { answers: watched.answers.replaced(), runs: watched.runs.replaced() };
  if (revision() > first || [...Object.values(added), ...Object.values(replaced)].some((rows) => rows.length > 0)) {
    const signature = { by: by?.trim() || currentUser(), at: new Date().toISOString() };
    store.imports.put([
      {
        number: store.imports.all().length + 1,
        ...told,
        ...signature,
        added,
        replaced,
        revisions: [first, revision()],
      },
    ]);
  }
  return result;
}
