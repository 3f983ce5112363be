import { resolve } from "node:path";
import { wouldBeRead } from "../../documents/description-files.js";
import { unique } from "../../domain/collections.js";
import { ReqfuseError } from "../../domain/errors.js";
import { type ExportFormat, renderExport } from "../../export/formats.js";
import { writeWhole } from "../../files/write-whole.js";
import type { Ranking } from "../../ranking/queue.js";
import { isUnread } from "../../review/candidate.js";
import { citedPassages } from "../../review/grounds.js";
import { candidateNamed, controlNamed, type State } from "../../review/state.js";
import { STORE_FILE } from "../../store/local/file.js";
import type { Store } from "../../store/store.js";
import type { Worksheet } from "../../worksheet/columns.js";
import { CONFIG_FILE, isAmong } from "../config/layout.js";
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

export function writeExport(
  path: string,
  content: string | Uint8Array,
  { store, folder }: { store: Store; folder: string },
): void {
  const catalogs = store.controls.all().flatMap(({ source }) => source ?? []);
  const system = store.fact("settings")?.system ?? [];
  if (isAmong(path, [STORE_FILE, CONFIG_FILE, ...system, ...catalogs], folder)) {
    throw new ReqfuseError(`${path} is one of the project's own files. Name another with --out.`);
  }
  if (system.some((source) => wouldBeRead(path, resolve(folder, source)))) {
    throw new ReqfuseError(
      `${path} would become part of the description, and go to the models. Name a file outside that folder with --out.`,
    );
  }
  writeWhole(path, content);
}
