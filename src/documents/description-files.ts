import { readdir, readFile, realpath, stat } from "node:fs/promises";
import { basename, dirname, extname, join, relative, resolve, sep } from "node:path";
import { unique } from "../domain/collections.js";
import { ReqfuseError } from "../domain/errors.js";
import { unreadable } from "../files/input-file.js";
import { requireReadable } from "../files/sandbox.js";
import { ChosenFolder, HIDDEN, IGNORED, isHiddenName } from "./chosen-folder.js";
import { FOLDER_EXTENSIONS } from "./formats.js";
import { type Skipped, skippedSentences } from "./left-out.js";

export interface DescriptionFile {
  /** As the user would write it. */
  path: string;
  /** With links resolved. */
  realPath: string;
  /** How passages cite it: relative to the folder that was given, and distinct from every other file's. */
  name: string;
  /** Whether it was found in a folder, and not named. */
  found: boolean;
  folder: ChosenFolder;
}

interface Listing {
  /** In reading order. */
  files: DescriptionFile[];
  skipped: Skipped[];
}

/** Tools' own files, which describe no system. */
const TOOL_FILE = /^(reqfuse\.yaml|package(-lock)?\.json|pnpm-lock\.yaml|tsconfig.*\.json)$/;

function whyNotRead(name: string): string | undefined {
  if (TOOL_FILE.test(name)) return "a tool's settings";
  return FOLDER_EXTENSIONS.includes(extname(name).toLowerCase())
    ? undefined
    : "of a type that is not read from a folder";
}

/** The paths of the files that are named or found, in reading order. Nothing is read, so what they include is not listed. */
export const descriptionFiles = async (paths: string[]): Promise<string[]> =>
  (await listFiles(paths)).files.map(({ path }) => path);

/** Whether a file at this path would be found in a folder that is given as a description. */
export const wouldBeRead = (path: string, folder: string): boolean =>
  !relative(folder, path).split(sep).some(isHiddenName) && !whyNotRead(basename(path));

export async function listFiles(paths: string[]): Promise<Listing> {
  const listings = await Promise.all(paths.map(filesAt));
  const byPath = new Map<string, DescriptionFile>();
  const names = new Set<string>();
  for (const file of listings.flatMap(({ files }) => files)) {
    if (byPath.has(file.realPath)) continue;
    const name = distinctPath(file, names);
    names.add(name);
    byPath.set(file.realPath, { ...file, name });
  }
  const read = new Set(paths.map((path) => resolve(path)));
  const skipped = listings.flatMap((listing) => listing.skipped).filter(({ path }) => !read.has(resolve(path)));
  return { files: [...byPath.values()], skipped };
}

/** The second README.md is cited with as many of its parent folders as tell it apart. */
function distinctPath({ path, name }: DescriptionFile, taken: Set<string>): string {
  const parts = resolve(path).split(sep);
  let free = name;
  for (let length = name.split("/").length + 1; taken.has(free) && length < parts.length; length++) {
    free = parts.slice(-length).join("/");
  }
  return free;
}

type Entry = DescriptionFile | (Skipped & { path: string });

async function filesAt(path: string) {
  requireReadable(path);
  try {
    if (!(await stat(path)).isDirectory()) {
      const realPath = await realpath(path).catch(() => resolve(path));
      const folder = new ChosenFolder(dirname(realPath));
      return { files: [{ path, realPath, name: basename(path), found: false, folder }], skipped: [] };
    }
    const entries = await walk("", { root: path, folder: new ChosenFolder(path) });
    const [files, skipped] = [
      entries.filter((entry) => "folder" in entry),
      entries.filter((entry) => "reason" in entry),
    ];
    if (files.length > 0) return { files: await inSummaryOrder(files), skipped };
    throw new ReqfuseError(
      [`${path} contains no documents. Name another folder, or a file.`, ...skippedSentences(skipped)].join(" "),
    );
  } catch (error) {
    throw unreadable(path, error);
  }
}

async function walk(within: string, { root, folder }: { root: string; folder: ChosenFolder }): Promise<Entry[]> {
  const entries = (await readdir(join(root, within), { withFileTypes: true }))
    .filter(({ name }) => !/^(\.git|\.reqfuse|~\$)/.test(name) || name.startsWith(".gitbook") || name === ".github")
    .sort((a, b) => (sortKey(a.name) < sortKey(b.name) ? -1 : 1));
  const found = entries.map(async (entry): Promise<Entry[]> => {
    const name = within + entry.name;
    const path = join(root, name);
    const skip = (reason: string): Entry[] => [{ path, name: entry.isDirectory() ? `${name}/` : name, reason }];
    if (isHiddenName(entry.name)) return skip(HIDDEN);
    if (folder.isIgnored(join(folder.path, name), entry.isDirectory())) return skip(IGNORED);
    if (entry.isDirectory()) return walk(`${name}/`, { root, folder });
    const admission = folder.admit(path);
    if ("refusal" in admission)
      return skip(entry.isSymbolicLink() ? `a link whose target is ${admission.refusal}` : admission.refusal);
    const reason = whyNotRead(basename(admission.path));
    return reason ? skip(reason) : [{ path, realPath: admission.path, name, found: true, folder }];
  });
  return (await Promise.all(found)).flat();
}

/** The README comes first, and chapter 2 before chapter 10, in every locale. */
export const sortKey = (name: string): string =>
  (/^(readme|index)\./i.test(name) ? "0" : "1") +
  name.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(9, "0"));

/** GitBook and mdBook list the reading order in SUMMARY.md. Files that it leaves out come last. */
export async function inSummaryOrder<File extends { name: string; path: string }>(files: File[]): Promise<File[]> {
  const byName = new Map(files.map((file) => [join(file.name), file]));
  const summary = byName.get("SUMMARY.md");
  if (!summary) return files;
  const links = (await readFile(summary.path, "utf8")).matchAll(/\]\(<?([^()<>#\n]+)/g);
  const listed = Array.from(links).flatMap(([, link = ""]) => byName.get(join(link.replaceAll("%20", " "))) ?? []);
  return unique([...listed, ...files]);
}
