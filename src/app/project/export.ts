import { unique } from "../../domain/collections.js";
import { type ExportFormat, renderExport } from "../../export/formats.js";
import type { Ranking } from "../../ranking/queue.js";
import { isUnread } from "../../review/candidate.js";
import { citedPassages } from "../../review/grounds.js";
import { candidateNamed, controlNamed, type State } from "../../review/state.js";
import type { Store } from "../../store/store.js";
import type { Worksheet } from "../../worksheet/columns.js";
import { wordingKey } from "../import/worksheet.js";
import { specificationOf } from "./specification.js";

interface Subject {
  store: Store;
  state: State;
  ranking: Ranking;
}

export async function exportProject(format: ExportFormat, subject: Subject): Promise<string | Uint8Array> {
  const { store, state, ranking } = subject;
  const { method, scores: _scores, note: _note, ...weights } = ranking.fusion;
  const worksheet = format === "worksheet" ? await handOut(subject) : undefined;
  return renderExport(format, {
    specification: () => specificationOf(store, state, method),
    voteTable: () => ranking.table,
    weights: () => weights,
    worksheet: () => worksheet as Worksheet,
  });
}

async function handOut({ store, state, ranking }: Subject): Promise<Worksheet> {
  const rows = ranking.items.filter(isUnread).map(({ id, text, control, support, flags, priority, owner }) => ({
    ...{ candidate: id, text, support, flags, priority, owner },
    control: controlNamed(state, control),
    passages: citedPassages(state, candidateNamed(state, id)),
  }));
  await store.write(() =>
    store.setFact("handedOut", unique([...(store.fact("handedOut") ?? []), ...rows.map(wordingKey)])),
  );
  const project = store.fact("identity")?.id ?? "";
  return { project, revision: state.review.revision, title: state.versions.current?.title, rows };
}
