import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { compareVersions, passageFingerprint } from "../../documents/changes.js";
import { isFigureReading, withTranscripts } from "../../documents/transcripts.js";
import { unique } from "../../domain/collections.js";
import { type Description, type Passage, placeOf } from "../../domain/description.js";
import { digest } from "../../domain/digest.js";
import type { FormerPassage, StoredDescription } from "../../domain/records.js";
import { readInput } from "../../files/input-file.js";
import type { Review } from "../../review/review.js";
import type { Store } from "../../store/store.js";
import { fromProject } from "../config/layout.js";
import { additionsIn, additionsOf, isAddition, secretsAmong } from "./additions.js";
import { stageDrawings } from "./drawings.js";
import { stampFiles } from "./stamp.js";

const versionOf = ({ passages }: Description): string => digest(passages.map(({ id, heading }) => [id, heading]));

/**
 * The description as its files are now, with the project's transcripts, answers and notes. If the files are those that
 * the project read last, it keeps its version, however differently this release reads them.
 */
export async function readSystem(folder: string, system: string[], store?: Store): Promise<StoredDescription> {
  const stampOf = await stampFiles(folder, system);
  const { readDescription } = await import("../../documents/read-description.js");
  const read = await readDescription(system.map((path) => fromProject(folder, path)));
  const { passages, ...rest } = withTranscripts(read, (id) => store?.transcripts.get(id));
  const additions = store ? additionsIn(store) : [];
  const secrets = [...(read.secrets ?? []), ...(await secretsAmong(additions))];
  const described = { ...rest, passages: [...passages, ...additions], ...(secrets.length > 0 && { secrets }) };
  const fresh = { ...described, version: versionOf(described), stamp: stampOf(read), content: await contentOf(read) };

  const stored = store?.description();
  if (!stored) return fresh;
  const isUnchanged = stored.content
    ? stored.content === fresh.content
    : await (await import("./format-1.js")).isAsFormat1Read(stored, fresh, { folder, system });
  if (!isUnchanged) return { ...fresh, former: stillValid(stored.former, fresh) };
  // To read figures that the drafts were made without would redraft everything.
  const defersFigures = stored.defersFigures ?? (!stored.content && store?.editions.all().length !== 0);
  return {
    ...fresh,
    version: stored.version,
    defersFigures,
    former: [...(stored.former ?? []), ...superseded(stored, fresh)],
  };
}

/** The description after its figures' transcripts have changed. */
export function retranscribed(
  description: StoredDescription,
  transcriptOf: Parameters<typeof withTranscripts>[1],
): StoredDescription {
  const next = withTranscripts(description, transcriptOf);
  return versionOf(next) === versionOf(description)
    ? next
    : { ...next, version: versionOf(next), defersFigures: false };
}

function withAdditions(description: StoredDescription, additions: Passage[]): StoredDescription {
  const next = { ...description, passages: [...description.passages.filter((one) => !isAddition(one)), ...additions] };
  return versionOf(next) === versionOf(description) ? next : { ...next, version: versionOf(next) };
}

/** Brings the description in step with the answers and notes, after a decision that may have changed them. */
export function syncAdditions(store: Store, review: Review): void {
  const description = store.description();
  if (description && !isDeepStrictEqual(description.passages.filter(isAddition), additionsOf(review)))
    setDescription(store, description);
}

/**
 * The passages that may be cited. Without the project's transcripts, a figure's passage stays valid as long as a figure
 * is at that position.
 */
export function citableIn({ passages, former = [], figures = [] }: StoredDescription, cited: Passage[]): Passage[] {
  const read = new Set(passages.map(({ figure }) => figure?.id));
  const unread = new Set(figures.filter(({ id }) => !read.has(id)).map(placeOf));
  return [
    ...passages,
    ...former.map(({ passage }) => passage),
    ...cited.filter((one) => isFigureReading(one) && unread.has(placeOf(one))),
  ];
}

/** Makes a description the current one. Earlier versions stay, since statements and requirements cite them. */
export function setDescription(store: Store, read: StoredDescription): void {
  // An answer may have been given since the files were read.
  const description = withAdditions(read, additionsIn(store));
  const filesOf = ({ passages }: StoredDescription): string[] => passages.map(({ file }) => file);
  // The same passages in other files say something else, so they must not replace the version that was cited.
  const namesake = store.descriptions.get(description.version);
  const isSameVersion = description.version !== versionOf(description);
  const moved = namesake && !isSameVersion && !isDeepStrictEqual(filesOf(namesake), filesOf(description));
  const version = moved ? digest(description.version, filesOf(description)) : description.version;
  store.descriptions.put([{ ...description, version }]);
  store.setFact("description", { version, stamp: description.stamp });
  stageDrawings(store, description);
}

/** A digest of the files' bytes, and of the names that they are cited by. */
async function contentOf({ files = [], passages }: Description): Promise<string> {
  const hash = createHash("sha256");
  for (const file of files) hash.update((await readInput(file)).bytes).update("\0");
  return digest(hash.digest("hex"), unique(passages.map(({ file }) => file)));
}

/** The passages of an earlier reading of the same files that today's lacks. */
function superseded(stored: Description, fresh: Description): FormerPassage[] {
  const kept = new Set(fresh.passages.map((passage) => passage.id + passageFingerprint(passage)));
  const gone = stored.passages.filter((passage) => !kept.has(passage.id + passageFingerprint(passage)));
  const successors = gone.length > 0 ? compareVersions(stored.passages, fresh.passages)?.successors : undefined;
  return gone.map((passage) => ({ passage, successor: successors?.get(passage.id)?.id }));
}

/** After an edit, a former passage stays valid if the one that replaced it is unchanged. */
function stillValid(former: FormerPassage[] | undefined, { passages }: Description): FormerPassage[] | undefined {
  const ids = new Set(passages.map(({ id }) => id));
  return former?.filter(({ successor = "" }) => ids.has(successor));
}
