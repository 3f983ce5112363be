import { type ExportFormat, renderExport } from "../../export/formats.js";
import type { Ranking } from "../../ranking/queue.js";
import { citedPassages } from "../../review/basis.js";
import { isUnread } from "../../review/candidate.js";
import { candidateNamed, type State } from "../../review/state.js";
import type { Store } from "../../store/store.js";
import type { Worksheet } from "../../worksheet/columns.js";
import { specificationOf } from "./specification.js";

interface Subject {
  store: Store;
  state: State;
  ranking: Ranking;
}

export function exportProject(format: ExportFormat, subject: Subject): Promise<string | Uint8Array> {
  const { store, state, ranking } = subject;
  const { method, scores: _scores, note: _note, ...weights } = ranking.fusion;
  return renderExport(format, {
    specification: () => specificationOf(store, state, method),
    voteTable: () => ranking.table,
    weights: () => weights,
    worksheet: () => worksheetOf(subject),
  });
}

function worksheetOf({ store, state, ranking }: Subject): Worksheet {
  const rows = ranking.items.filter(isUnread).map(({ id, key, text, control, support, flags, priority, owner }) => ({
    ...{ candidate: id, key, text, support, flags, priority, owner },
    control: state.controls.get(control) ?? null,
    passages: citedPassages(state, candidateNamed(state, id)),
  }));
  const { revision, log } = state.review;
  return { project: store.key, revision, lastDecision: log.at(-1)?.key, title: state.versions.current?.title, rows };
}
