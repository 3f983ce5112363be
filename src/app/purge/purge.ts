import { rmSync } from "node:fs";
import { join } from "node:path";
import { everyPassage } from "../../documents/versions.js";
import { unique } from "../../domain/collections.js";
import { type Passage, PURGED } from "../../domain/description.js";
import { ReqfuseError } from "../../domain/errors.js";
import { formatList, plural } from "../../domain/wording.js";
import { currentSandbox } from "../../files/sandbox.js";
import { membersOf } from "../../review/state.js";
import { hostOf } from "../../store/hosted.js";
import { BACKUP_FILE } from "../../store/local/file.js";
import { openStore } from "../../store/local/open.js";
import type { Store } from "../../store/store.js";
import { SourceEdits } from "../config/settings.js";
import { eraseOtherReadings } from "../description/erase.js";
import { loadState } from "../project/load-state.js";
import { holdProject } from "../project/work-on-project.js";
import { purgedBaselines } from "./baselines.js";
import { QUOTED_WORDS, Quotations } from "./quotations.js";

export interface PurgeOptions {
  project?: string;
  /** As passages cite them. Of one that is still in the description, its deleted passages go. Default: every removed file. */
  files?: string[];
  /** Only say what would be purged. */
  dryRun?: boolean;
}

export interface Purged {
  files: string[];
  passages: number;
  /** The stored replies that quoted them. */
  replies: number;
  /** What the purge does not reach, each as a sentence. */
  remains: string[];
}

/** Erases text that has left the description from the project's store. A requirement that cited it stays, and is stale. */
export async function purge({ project: folder = ".", files, dryRun }: PurgeOptions = {}): Promise<Purged> {
  const store = await openStore(folder);
  let unlock: (() => unknown) | undefined;
  try {
    if (!dryRun) unlock = await holdProject(folder);
    const edits = new SourceEdits(store, folder, {});
    await edits.read();
    edits.stage();
    const gone = passagesToPurge(store, files);
    const kept = store.description()?.passages ?? [];
    const quotations = new Quotations(unique(gone.map(textOf)), kept.map(textOf));
    const stored = gone.length > 0 ? await store.replies.all() : [];
    const replies = stored.flatMap((reply, position) => {
      const text = quotations.redactReply(reply.text);
      if (text === reply.text) return [];
      // What is left of a transcript must not be taken for the reading, should the figure come back.
      return { position, reply: { ...reply, text: reply.purpose === "transcribe" ? PURGED : text } };
    });
    const purged = {
      files: unique(gone.map(({ file }) => file)),
      passages: unique(gone.map(({ id }) => id)).length,
      replies: replies.length,
      remains: [edits.note ?? [], gone.length > 0 ? remainsOf(store, gone, quotations) : []].flat(),
    };
    if (dryRun) return purged;

    if (gone.length > 0) {
      await store.write(() => {
        edits.stage();
        erase(store, new Set(purged.files), quotations);
        store.replies.replace(replies);
      });
      // A local user deletes the file themselves. A server's user cannot.
      await hostOf(folder)?.deleteUploads(purged.files);
    }
    // Also after an earlier purge, which may have been stopped before this.
    if (store.descriptions.all().some(({ passages }) => passages.some(({ text }) => text === PURGED))) {
      rmSync(join(folder, BACKUP_FILE), { force: true });
      await store.compact();
    }
    return purged;
  } finally {
    store.close();
    await unlock?.();
  }
}

const textOf = ({ text }: Passage): string => text;

/** Tests for passages of these files that have left the description but are still stored. */
function leftBehind(store: Store, files: ReadonlySet<string>): (passage: Passage) => boolean {
  const current = new Set([PURGED, ...(store.description()?.passages.map(textOf) ?? [])]);
  return ({ file, text }) => files.has(file) && !current.has(text);
}

function passagesToPurge(store: Store, named: string[] = []): Passage[] {
  const passages = store.descriptions.all().flatMap(everyPassage);
  const known = unique(passages.map(({ file }) => file));
  const unknown = named.find((file) => !known.includes(file));
  if (unknown !== undefined) {
    throw new ReqfuseError(`The description never had a file "${unknown}". It has had ${formatList(known)}.`, {
      code: "not-found",
    });
  }
  const current = new Set(store.description()?.passages.map(({ file }) => file));
  return passages.filter(
    leftBehind(store, new Set(named.length > 0 ? named : known.filter((file) => !current.has(file)))),
  );
}

function erase(store: Store, files: ReadonlySet<string>, quotations: Quotations): void {
  const isGone = leftBehind(store, files);
  eraseOtherReadings(store, isGone, PURGED);
  store.baselines.put(purgedBaselines(store, { isGone, quotations, mark: PURGED }));
  // Of an earlier version only the passages are used. Its title, figures and drawings may be from the purged file.
  const versions = store.descriptions.all().filter(({ passages }) => passages.some(isGone));
  store.descriptions.put(
    versions.map(({ version, stamp, passages }) => ({
      ...{ version, stamp, title: "" },
      passages: passages.map((passage) => {
        const { id, file, heading } = passage;
        return isGone(passage) ? { id, file, heading, text: PURGED } : passage;
      }),
    })),
  );
  const redacted = <Row>(rows: Row[]): Row[] =>
    rows.filter((row) => quotations.areIn([row])).map((row) => quotations.redactRecord(row));
  store.answers.put(redacted(store.answers.all()));
  store.screenings.put(redacted(store.screenings.all()));
  store.assessments.put(redacted(store.assessments.all()));
  store.mappings.put(redacted(store.mappings.all()));
  store.runs.put(redacted(store.runs.all()));
  for (const model of redacted([store.fact("systemModel") ?? []].flat())) store.setFact("systemModel", model);
}

function remainsOf(store: Store, gone: Passage[], quotations: Quotations): string[] {
  const state = loadState(store);
  const quoting = [...state.review.candidates.values()]
    .filter((each) => quotations.areIn([each, membersOf(state, each), state.review.history.get(each.id)]))
    .map(({ id }) => id);
  const isGone = leftBehind(store, new Set(gone.map(({ file }) => file)));
  const baselines = purgedBaselines(store, { isGone, quotations, mark: PURGED }).map(({ name }) => name);
  return [
    ...(baselines.length > 0
      ? [
          `Baselines lose the text too (${baselines.join(", ")}): their exports will have "${PURGED}" where they quoted it. Their requirements and approvals stay.`,
        ]
      : []),
    ...(quoting.length > 0
      ? [
          `Drafts and decisions are never changed, so the text is still quoted in ${plural(quoting.length, "candidate")}: ${quoting.join(", ")}.`,
        ]
      : []),
    `File names and headings stay. So do models' paraphrases, and quotations of fewer than ${QUOTED_WORDS} words.`,
    `The files themselves, ${currentSandbox() ? "" : "uploads, "}exports, your own backups and what a model's host received are not touched.`,
  ];
}
