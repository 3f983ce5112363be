import { ReqfuseError } from "../../domain/errors.js";
import { type ExportFormat, renderExport } from "../../export/formats.js";
import type { Ranking } from "../../ranking/queue.js";
import { citedPassages } from "../../review/basis.js";
import { isUnread } from "../../review/candidate.js";
import { linkedIssues } from "../../review/issues.js";
import { candidateNamed, type State } from "../../review/state.js";
import { frozenSpecification } from "../../specification/frozen.js";
import type { Store } from "../../store/store.js";
import type { Worksheet } from "../../worksheet/columns.js";
import { specificationOf } from "./specification.js";

interface Subject {
  store: Store;
  state: State;
  ranking: Ranking;
}

export interface ExportOptions {
  /** Write this baseline, as it was frozen, in place of the present state. */
  baseline?: string;
  /** For `jira`: also the issues that are up to date. */
  all?: boolean;
}

export function exportProject(
  format: ExportFormat,
  subject: Subject,
  { baseline, all }: ExportOptions,
): Promise<string | Uint8Array> {
  const { store, state, ranking } = subject;
  const { method, scores: _scores, note: _note, ...weights } = ranking.fusion;
  const unfrozen =
    <Part>(part: () => Part) =>
    (): Part => {
      if (baseline === undefined) return part();
      throw new ReqfuseError(`A baseline holds the specification, so it cannot be exported as ${format}.`);
    };
  return renderExport(format, {
    specification: () =>
      baseline === undefined ? specificationOf(store, state, method) : frozenSpecification(state, baseline),
    tracker: { issues: linkedIssues(state.review), all },
    voteTable: unfrozen(() => ranking.table),
    weights: unfrozen(() => weights),
    worksheet: unfrozen(() => worksheetOf(subject)),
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
