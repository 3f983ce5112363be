import { readdir, readFile, stat } from "node:fs/promises";
import { basename, extname, join, relative, resolve, sep } from "node:path";
import { ReqfuseError } from "../domain/errors.js";
import { unreadable } from "../files/input-file.js";
import { FORMATS, UNREAD_EXTENSIONS } from "./formats.js";

export interface DescriptionFile {
  path: string;
  /** How passages cite it: relative to the folder that was given, and distinct from every other file's. */
  name: string;
  /** Whether it was found in a folder, and not named. */
  found: boolean;
}

/** Hidden names (and so `..`), Word's lock files and installed packages. */
const SKIPPED = /^(\.|~\$|node_modules$)/;

const EXTENSIONS: string[] = Object.values(FORMATS).flatMap(({ extensions }) => extensions);

/** The paths of the files that make up a description, in reading order. */
export const descriptionFiles = async (paths: string[]): Promise<string[]> =>
  (await listFiles(paths)).map(({ path }) => path);

/** Whether a file at this path would be found in a folder that is given as a description. */
export function wouldBeRead(path: string, folder: string): boolean {
  const steps = relative(folder, path).split(sep);
  return !steps.some((step) => SKIPPED.test(step)) && EXTENSIONS.includes(extname(path).toLowerCase());
}

export async function listFiles(paths: string[]): Promise<DescriptionFile[]> {
  const byPath = new Map<string, DescriptionFile>();
  const names = new Set<string>();
  for (const file of (await Promise.all(paths.map(filesAt))).flat()) {
    if (byPath.has(resolve(file.path))) continue;
    const name = freeName(file, names);
    names.add(name);
    byPath.set(resolve(file.path), { ...file, name });
  }
  return [...byPath.values()];
}

/** The second README.md is cited with as many of its parent folders as tell it apart. */
function freeName({ path, name }: DescriptionFile, taken: Set<string>): string {
  const parts = resolve(path).split(sep);
  let free = name;
  for (let length = name.split("/").length + 1; taken.has(free) && length < parts.length; length++) {
    free = parts.slice(-length).join("/");
  }
  return free;
}

async function filesAt(path: string): Promise<DescriptionFile[]> {
  try {
    if (!(await stat(path)).isDirectory()) return [{ path, name: basename(path), found: false }];
    const files = await inSummaryOrder(path, await walk(path));
    if (files.length === 0) {
      throw new ReqfuseError(`${path} holds no document (${EXTENSIONS.join(", ")}). Name another folder, or a file.`);
    }
    return files.map((file) => ({ path: file, name: relative(path, file).replaceAll(sep, "/"), found: true }));
  } catch (error) {
    throw unreadable(path, error);
  }
}

/** Links are not followed: what they lead to may lie outside the folder that the user chose to send to a model. */
async function walk(folder: string): Promise<string[]> {
  const entries = (await readdir(folder, { withFileTypes: true }))
    .filter(({ name }) => !SKIPPED.test(name))
    .sort((a, b) => (sortKey(a.name) < sortKey(b.name) ? -1 : 1));
  const files = await Promise.all(
    entries.map((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return walk(path);
      return entry.isFile() && [...EXTENSIONS, ...UNREAD_EXTENSIONS].includes(extname(path).toLowerCase())
        ? [path]
        : [];
    }),
  );
  return files.flat();
}

/** The README comes first, and chapter 2 before chapter 10, in every locale. */
const sortKey = (name: string): string =>
  (/^(readme|index)\./i.test(name) ? "0" : "1") +
  name.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(9, "0"));

/** GitBook and mdBook list the reading order in SUMMARY.md. Files that it leaves out come last. */
async function inSummaryOrder(folder: string, files: string[]): Promise<string[]> {
  const summary = join(folder, "SUMMARY.md");
  if (!files.includes(summary)) return files;
  const links = (await readFile(summary, "utf8")).matchAll(/\]\(<?([^()<>#\n]+)/g);
  const present = new Set(files);
  const listed = Array.from(links, ([, link = ""]) => join(folder, link.replaceAll("%20", " ")));
  return [...new Set([...listed.filter((file) => present.has(file)), ...files])];
}
