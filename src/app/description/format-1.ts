import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { isHiddenName } from "../../documents/chosen-folder.js";
import { inSummaryOrder, sortKey } from "../../documents/description-files.js";
import { readPlain } from "../../documents/plain.js";
import { groupBy, unique } from "../../domain/collections.js";
import type { Description, Passage } from "../../domain/description.js";
import { digest } from "../../domain/digest.js";
import type { StoredDescription } from "../../domain/records.js";
import { readInput } from "../../files/input-file.js";
import { fromProject } from "../config/layout.js";
import { haveSameWording, type Wording } from "./same-wording.js";
import { stampOf } from "./stamp.js";

/** The files that format 1 looked at in a folder. */
const STAMPED = /\.(md|markdown|mdx|x?html|htm|txt|text|rst|adoc|docx?|pdf|odt|rtf|pptx|xlsx)$/i;
const MARKED_UP = /\.(adoc|rst)$/i;
/** The formats from which format 1 lost numbers and marks. */
const FORMATTED = /\.(x?html|htm|docx|pdf)$/i;

/**
 * Format 1 kept no digest of the files. They are as it read them if their sizes and times are, or, in a copy that lost
 * the times, if they still have the same words.
 */
export async function isAsFormat1Read(
  stored: StoredDescription,
  fresh: Description,
  { folder, system }: { folder: string; system: string[] },
): Promise<boolean> {
  const files = await Promise.all(system.map((path) => filesAt(fromProject(folder, path))));
  if (stored.stamp === digest(system, stampOf(unique(files.flat())))) return true;
  const wasRead = new Set(stored.passages.map(({ file }) => file));
  const comparable = fresh.passages.filter(
    ({ file, figure }) => !figure && (wasRead.has(file) || (STAMPED.test(file) && !/\.(doc|pptx)$/i.test(file))),
  );
  const [earlier, today] = [groupBy(stored.passages, ({ file }) => file), groupBy(comparable, ({ file }) => file)];
  // Format 1 read these as plain text, comments and all, and followed no include.
  const sources = await Promise.all(
    files
      .flat()
      .filter((path) => MARKED_UP.test(path))
      .map(plainTextAt),
  );
  const sourcesThen = [...earlier].flatMap(([file, passages]) => (MARKED_UP.test(file) ? [passages] : []));
  return (
    sourcesThen.length === sources.length &&
    sourcesThen.every((passages, index) => haveSameWording(passages, sources[index] ?? [])) &&
    unique([...earlier.keys(), ...today.keys()]).every((file) => {
      const [then = [], now = []] = [earlier.get(file), today.get(file)];
      return (
        MARKED_UP.test(file) || textOf(then) === textOf(now) || (FORMATTED.test(file) && haveSameWording(then, now))
      );
    })
  );
}

async function plainTextAt(path: string): Promise<Wording[]> {
  const { blocks } = readPlain(await readInput(path));
  return blocks.map(({ text }) => ({ heading: "", text }));
}

/** Normalises the spacing, joined words and marks in which the current readers differ from format 1. */
const textOf = (passages: Passage[]): string =>
  passages
    .map(({ heading, text }, index) => (heading === passages[index - 1]?.heading ? "" : heading) + text)
    .join("")
    .replace(/[\s^_]|(?<=\p{L})-/gu, "");

async function filesAt(path: string): Promise<string[]> {
  if (!(await stat(path)).isDirectory()) return [path];
  const files = (await walk(path, "")).map((name) => ({ name, path: join(path, name) }));
  return (await inSummaryOrder(files)).map((file) => file.path);
}

async function walk(root: string, within: string): Promise<string[]> {
  const entries = (await readdir(join(root, within), { withFileTypes: true })).filter(
    ({ name }) => !isHiddenName(name),
  );
  const names = entries
    .sort((a, b) => (sortKey(a.name) < sortKey(b.name) ? -1 : 1))
    .map((entry) =>
      entry.isDirectory()
        ? walk(root, join(within, entry.name))
        : entry.isFile() && STAMPED.test(entry.name)
          ? [join(within, entry.name)]
          : [],
    );
  return (await Promise.all(names)).flat();
}
