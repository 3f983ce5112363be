import { basename } from "node:path";
import { ReqfuseError } from "../../domain/errors.js";
import { formatList } from "../../domain/wording.js";
import { clip, joined, oneLine } from "../../text/plain-text.js";
import { saveConfig } from "../config/file.js";
import { stageSources } from "../config/sources.js";
import type { ConsentOptions } from "../consent/consent.js";
import { type Outcome, outcomeOf } from "../project/outcome.js";
import { lookAtProject, workOnProject } from "../project/work-on-project.js";
import type { Observer } from "../run/progress.js";
import type { RunOptions } from "../run/run.js";
import type { ImportedRow } from "./files.js";
import { recordImport } from "./history.js";
import { withPrepared } from "./prepare.js";
import { take } from "./take.js";

type Sources = "project" | "system" | "controls" | "select" | "catalog" | "updates";
type Calls = "merger" | "critics" | "concurrency" | "budget" | "signal" | "env";

/** `sheet` and `columns` are of the imported tables or, if there is none, of the catalogue. */
export interface ImportOptions
  extends Pick<RunOptions, Sources | Calls | "sheet" | "columns">,
    Observer,
    ConsentOptions {
  /** The model of runs whose file names none. It is a label, and is never called. */
  model?: string;
  /** A model to find the requirements in prose or a PDF. It is sent the document. */
  extractor?: string;
  /** Who made the decisions that a file holds, where its rows do not say. */
  by?: string;
}

export interface PreviewOptions extends ImportOptions {
  /** Lets a preview send the document to `extractor`. */
  send?: boolean;
}

export interface ImportOutcome extends Outcome {
  /** Whether it brought drafts or candidates, as test results or a tracker's export do not. */
  addedToQueue: boolean;
}

export interface ImportPlan {
  /** What is left out of the description and the catalogue, and what has changed in them. */
  notes: string[];
  files: { path: string; summary: string; rows: ImportedRow[]; problems: string[] }[];
}

/**
 * Takes in statements made elsewhere, the team's own requirements, a worksheet or test results: all the files or none.
 * It merges by text, and calls a model only if `extractor`, `merger` or `critics` names one.
 */
export async function importFiles(paths: string[], options: ImportOptions = {}): Promise<ImportOutcome> {
  const { project: folder = ".", by } = options;
  return workOnProject(folder, (store) =>
    withPrepared(store, { ...options, paths }, async ({ config, sources, files, judge }) => {
      const size = (): number => store.statements.all().length + store.proposals.all().length;
      const before = size();
      const taken = await store.write(() => {
        stageSources(store, sources);
        return recordImport(store, { files: paths.map((path) => basename(path)), by }, () => take(store, files, by));
      });
      saveConfig(folder, config);
      for (const note of [
        ...sources.notes,
        ...files.map(({ summary }) => summary),
        ...taken.flatMap(({ notes = [] }) => notes),
      ])
        options.onNote?.(note);
      const problems = [...taken.flatMap(({ problems }) => problems), ...(await judge())];
      return { ...(await outcomeOf(store, folder, problems, options)), addedToQueue: size() > before };
    }),
  );
}

/**
 * What each row would become. It changes nothing, except that an extractor's replies are stored for the real import.
 */
export async function planImport(paths: string[], options: PreviewOptions = {}): Promise<ImportPlan> {
  if (options.extractor && !options.send) {
    const message = `Nothing was sent. A preview has to send ${formatList(paths)} to ${options.extractor}.`;
    throw new ReqfuseError(message, { setting: "send" });
  }
  const open = options.extractor ? workOnProject : lookAtProject;
  return open(options.project ?? ".", (store) =>
    withPrepared(
      store,
      { ...options, paths, merger: "text", critics: [], dryRun: true },
      async ({ sources, files }) => {
        // Outside a write, these changes are only ever in memory.
        stageSources(store, sources);
        const taken = take(store, files, options.by);
        return {
          notes: sources.notes,
          files: files.map(({ path, summary }, index) => ({
            path,
            summary,
            rows: taken[index]?.rows ?? [],
            problems: taken[index]?.problems ?? [],
          })),
        };
      },
    ),
  );
}

export const rowLine = ({ place, id, text, result }: ImportedRow): string =>
  `  ${joined([place, id, clip(oneLine(text), 120)], "  ")}  → ${result}`;

/** `planImport` as lines of text. */
export async function previewImport(paths: string[], options: PreviewOptions = {}): Promise<string[]> {
  const { notes, files } = await planImport(paths, options);
  return [...notes, ...files.flatMap(({ summary, rows, problems }) => [summary, ...rows.map(rowLine), ...problems])];
}
