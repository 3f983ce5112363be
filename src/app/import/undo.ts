import type { Proposal } from "../../domain/candidate.js";
import { unique } from "../../domain/collections.js";
import { ReqfuseError } from "../../domain/errors.js";
import type { ImportRecord } from "../../domain/records.js";
import { formatList, plural } from "../../domain/wording.js";
import { IDS } from "../../store/kinds.js";
import { hasStore } from "../../store/local/open.js";
import type { Store } from "../../store/store.js";
import type { ConsentOptions } from "../consent/consent.js";
import { currentUser, recordDecisions } from "../project/decisions.js";
import { loadState } from "../project/load-state.js";
import { type Outcome, outcomeOf } from "../project/outcome.js";
import { workOnProject } from "../project/work-on-project.js";
import { regroup } from "./take.js";

export interface UndoImportOptions extends Pick<ConsentOptions, "consent"> {
  project?: string;
  /** As `listImports` gives it. Default: the last that has not been undone. */
  number?: number;
  by?: string;
  onNote?(note: string): void;
}

/** Undoes what an import added and decided. It is refused if a later decision depends on any of that. */
export async function undoImport({
  project: folder = ".",
  number,
  by,
  onNote,
  consent,
}: UndoImportOptions = {}): Promise<Outcome> {
  const none = new ReqfuseError(`There is no import ${number === undefined ? "" : `${number} `}to undo.`, {
    code: "not-found",
  });
  if (!hasStore(folder)) throw none;
  return workOnProject(folder, async (store) => {
    const record = await store.write(() => {
      const found = store.imports.all().findLast((one) => !one.undone && one.number === (number ?? one.number));
      if (!found) throw none;
      takeBack(store, found, by);
      store.imports.put([{ ...found, undone: { by: by?.trim() || currentUser(), at: new Date().toISOString() } }]);
      return found;
    });
    onNote?.(`Undid import ${record.number}, of ${formatList(record.files)}.`);
    return outcomeOf(store, folder, [], { consent });
  });
}

function takeBack(store: Store, record: ImportRecord, by: string | undefined): void {
  const [statements, written] = [new Set(record.added.statements), new Set(record.added.proposals)];
  const affected = store.proposals
    .all()
    .filter(({ id, statements: members }) => written.has(id) || members.some((member) => statements.has(member)));
  const state = loadState(store);
  const { review } = state;
  const [first, last] = record.revisions;

  const later = review
    .decisionsOn(affected.map(({ id }) => id))
    .filter((decision) => decision.number > last && review.stands(decision));
  if (later.length > 0) {
    const decisions = later.map(({ number }) => number);
    const subjects = formatList(unique(later.flatMap((decision) => decision.subjects)));
    throw new ReqfuseError(
      `Import ${record.number} cannot be undone, because of ${plural(later.length, "later decision")} on what it added (${subjects}). First undo number ${formatList(decisions.map(String))}.`,
      { code: "conflict", decisions },
    );
  }
  const batches = unique(
    review.log
      .slice(first, last)
      .filter(review.stands)
      .map(({ batch }) => batch),
  );
  if (batches.length > 0)
    recordDecisions(
      store,
      state,
      batches.toReversed().map((batch) => ({ kind: "undo", batch })),
      { by },
    );

  // A wording is removed too if an imported statement was its lead, or a model saw that statement when writing it.
  const isLost = ({ id, lead, origin }: Proposal): boolean =>
    written.has(id) || statements.has(lead ?? "") || (origin === "model" && !review.history.has(id));
  const without = (ids: string[]): string[] => ids.filter((id) => !statements.has(id));
  const lost = new Set(affected.filter(isLost).map(({ id }) => id));
  store.proposals.remove(affected.filter(isLost));
  store.proposals.put(
    affected
      .filter((one) => !isLost(one))
      .map((one) => ({ ...one, statements: without(one.statements), covered: one.covered && without(one.covered) })),
  );
  store.aliases.remove(store.aliases.all().filter(({ target }) => lost.has(target)));
  store.statements.remove(store.statements.all().filter(({ id }) => statements.has(id)));
  removeUnused(store, record);
  regroup(
    store,
    affected.map(({ control }) => control),
  );
}

/** Whatever a later run or import has come to use stays. */
function removeUnused(store: Store, { added, replaced }: ImportRecord): void {
  const [answers, runs, controls] = [new Set(added.answers), new Set(added.runs), new Set(added.controls)];
  const drafted = new Set(store.statements.all().map((statement) => IDS.answers({ ...statement, outcome: "drafted" })));
  store.answers.remove(
    store.answers.all().filter((answer) => answers.has(IDS.answers(answer)) && !drafted.has(IDS.answers(answer))),
  );
  store.answers.put(replaced.answers.filter((answer) => !drafted.has(IDS.answers(answer))));
  store.runs.put(replaced.runs);

  const answering = new Set(store.answers.all().map(({ run }) => run));
  store.runs.remove(store.runs.all().filter(({ id }) => runs.has(id) && !answering.has(id)));
  const used = new Set([
    ...store.answers.all().map(({ control }) => control),
    ...store.proposals.all().flatMap(({ control, otherControls = [] }) => [control, ...otherControls]),
    ...store.decisions.since(0).flatMap((decision) => ("control" in decision && decision.control) || []),
  ]);
  store.editions.remove(
    store.editions
      .all()
      .filter(({ control, number }) => number === 1 && added.editions.includes(control) && !used.has(control)),
  );
  store.controls.remove(
    store.controls.all().filter(({ id, source }) => controls.has(id) && source === null && !used.has(id)),
  );
}
