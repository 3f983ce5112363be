import { ReqfuseError } from "../../domain/errors.js";
import { type Cut, extractOf } from "../../export/extract.js";
import {
  EXPORT_FORMATS,
  EXPORT_OPTIONS,
  type ExportFormat,
  type ExportOption,
  renderExport,
} from "../../export/formats.js";
import { type InputFile, readInput } from "../../files/input-file.js";
import type { Ranking } from "../../ranking/queue.js";
import { voteTableOf } from "../../ranking/vote-table.js";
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
  method: string;
  /** Only a few formats need it, and it costs more than most exports do. */
  ranking(): Ranking;
}

export interface ExportOptions extends Cut {
  /** Write this baseline, as it was frozen, in place of the present state. */
  baseline?: string;
  /** For `jira`: also the issues that are up to date. */
  all?: boolean;
  /** False leaves out the cited passages, and how the list was produced. */
  appendix?: boolean;
  /** For `docx`: the path or the bytes of a DOCX or DOTX file, whose styles, header and footer it takes. */
  template?: string | Uint8Array;
}

const REFUSALS: Record<ExportOption, string> = {
  baseline: "cannot be exported from a baseline",
  element: "cannot be filtered by element",
  owner: "cannot be filtered by owner",
  appendix: "has no appendix to leave out",
  template: "takes no template",
};

function requireSuited(format: ExportFormat, options: ExportOptions): void {
  const takes: readonly ExportOption[] = EXPORT_FORMATS[format].takes;
  // Keeping the appendix is the default, so it asks for nothing.
  const unsuited = EXPORT_OPTIONS.find(
    (name) => options[name] !== undefined && options[name] !== true && !takes.includes(name),
  );
  if (unsuited) throw new ReqfuseError(`The format ${format} ${REFUSALS[unsuited]}.`);
}

const templateFile = async (template: string | Uint8Array): Promise<InputFile> =>
  typeof template === "string" ? readInput(template) : { name: "The template", bytes: Buffer.from(template) };

export async function exportProject(
  format: ExportFormat,
  subject: Subject,
  options: ExportOptions,
): Promise<string | Uint8Array> {
  requireSuited(format, options);
  const { baseline, all, appendix, template } = options;
  const { store, state, method, ranking } = subject;
  const whole = () =>
    baseline === undefined ? specificationOf(store, state, method) : frozenSpecification(state, baseline);
  const source = {
    specification: () => extractOf(whole(), options),
    tracker: { issues: linkedIssues(state.review), all },
    voteTable: () => voteTableOf(state, ranking().profiles),
    weights: () => {
      const { method: _method, scores: _scores, note: _note, ...weights } = ranking().fusion;
      return weights;
    },
    worksheet: () => worksheetOf(subject),
  };
  return renderExport(format, source, {
    appendix,
    template: template === undefined ? undefined : await templateFile(template),
  });
}

function worksheetOf({ store, state, ranking }: Subject): Worksheet {
  const rows = ranking()
    .items.filter(isUnread)
    .map(({ id, key, text, control, support, flags, priority, owner }) => ({
      ...{ candidate: id, key, text, support, flags, priority, owner },
      control: state.controls.get(control) ?? null,
      passages: citedPassages(state, candidateNamed(state, id)),
    }));
  const { revision, log } = state.review;
  return { project: store.key, revision, lastDecision: log.at(-1)?.key, title: state.versions.current?.title, rows };
}
