import { parse } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { Versions } from "../../documents/versions.js";
import { byId, groupBy } from "../../domain/collections.js";
import { ReqfuseError } from "../../domain/errors.js";
import type { Edition } from "../../domain/records.js";
import { type Run, type Statement, UNKNOWN_MODEL } from "../../domain/statement.js";
import type { Store } from "../../store/store.js";
import { addControls } from "./controls.js";
import type { Taken } from "./files.js";
import type { ImportedStatements } from "./readers/imported.js";

/** Stores new statements. Known ids must have the content that they had. */
export function storeStatements(store: Store, imported: ImportedStatements, path: string): Taken {
  const known = byId(store.statements.all());
  const content = ({ run, control, text, title }: Statement) => [run, control, text, title];
  const fresh = imported.statements.filter((statement) => {
    const old = known.get(statement.id);
    if (old && !isDeepStrictEqual(content(old), content(statement))) {
      throw new ReqfuseError(
        `${path}: the project has another statement with the id "${statement.id}". A statement never changes, so give this one a new id.`,
      );
    }
    return !old;
  });
  requireOwnName(imported, { known: [...known.values()], fresh, path });
  store.runs.put(imported.runs.map((run) => reconcileRun(store.runs.get(run.id), run, path)));
  addControls(
    store,
    imported.controls,
    imported.answers.map(({ control }) => control),
  );

  const versions = new Versions(store.description(), () => store.descriptions.all());
  const drafts = groupBy(fresh, ({ control }) => control);
  for (const [control, answers] of groupBy(imported.answers, (answer) => answer.control)) {
    const answered = new Set(
      store.answers.of(control).flatMap(({ run, outcome }) => (outcome === "failed" ? [] : [run])),
    );
    const statements = drafts.get(control) ?? [];
    const drafting = new Set(statements.map(({ run }) => run));
    const news = answers.filter(({ run }) => drafting.has(run) || !answered.has(run));
    if (news.length === 0) continue;
    const current = editionFor(store, control);
    requireSameVersion(store, current, { versions, path });
    const edition = current.number;
    store.answers.put(news.map((answer) => ({ ...answer, edition })));
    store.statements.put(statements.map((statement) => ({ ...statement, edition })));
  }
  const rows = imported.statements.map(({ id, run, control, text }) => ({
    id,
    text,
    result: known.has(id) ? "In the project already" : `A statement of ${run}, under ${control}`,
  }));
  return { rows, changed: [...drafts.keys()], problems: [] };
}

/** A run that is named after its file must not absorb another file of that name, or two runs would vote as one. */
function requireOwnName(
  { statements }: ImportedStatements,
  { known, fresh, path }: { known: Statement[]; fresh: Statement[]; path: string },
): void {
  const { name } = parse(path);
  const listed = byId(statements);
  if (fresh.some(({ run }) => run === name) && known.some(({ id, run }) => run === name && !listed.has(id))) {
    throw new ReqfuseError(
      `${path}: the project has a run "${name}" with other statements. A run is named after its file, so rename this one.`,
    );
  }
}

/** A run's model, once known, does not change. */
function reconcileRun(old: Run | undefined, run: Run, path: string): Run {
  if (!old || old.model === UNKNOWN_MODEL) return run;
  if (run.model === UNKNOWN_MODEL || isDeepStrictEqual(old, run)) return old;
  throw new ReqfuseError(
    `${path}: the project has a run "${run.id}" of ${old.model} (${old.configuration}). Give the same model and configuration or, if this is another run, another name.`,
  );
}

function editionFor(store: Store, control: string): Edition {
  const controlText = store.controls.get(control)?.text ?? "";
  const description = store.fact("description")?.version ?? null;
  const edition = store.editions.get(control) ?? { control, number: 1, description, controlText, parameters: {} };
  store.editions.put([edition]);
  return edition;
}

/** Imported votes cannot be cast again, so where `run` would redraft, an import must stop. */
function requireSameVersion(
  store: Store,
  edition: Edition,
  { versions, path }: { versions: Versions; path: string },
): void {
  const reworded = edition.controlText !== "" && edition.controlText !== store.controls.get(edition.control)?.text;
  if (!reworded && !versions.since(edition.keptFor ?? edition.description)) return;
  throw new ReqfuseError(
    `${path}: the votes on ${edition.control} are for an earlier version of ${reworded ? "that control" : "the description"}, so no votes can be added. ` +
      "Import into a new project, or redraft first.",
  );
}
