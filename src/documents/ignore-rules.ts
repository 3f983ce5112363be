import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import ignore, { type Ignore } from "ignore";
import { memoize } from "../domain/collections.js";

const posixPath = (from: string, to: string): string => relative(from, to).replaceAll(sep, "/");

/**
 * Tells whether git would ignore a path under `root`, by every `.gitignore` from the repository's top down to it. The
 * user chose `root`, so that folder itself is never ignored.
 */
export function ignoreRules(root: string): (path: string, isFolder?: boolean) => boolean {
  const rulesFor: (folder: string) => { folder: string; rules: Ignore }[] = memoize((folder: string) => {
    const isTop = existsSync(join(folder, ".git")) || dirname(folder) === folder;
    const above = isTop ? [] : rulesFor(dirname(folder));
    const files = [join(folder, ".git/info/exclude"), join(folder, ".gitignore")].filter(
      (file) => existsSync(file) && statSync(file).isFile(),
    );
    if (files.length === 0) return above;
    const steps = posixPath(folder, root)
      .split("/")
      .map((step) => step.replace(/[\\*?[\]]/g, "\\$&"));
    const chosen = steps.map((_, index) => `!/${steps.slice(0, index + 1).join("/")}/`);
    const rules = ignore({ allowRelativePaths: true })
      .add(files.map((file) => readFileSync(file, "utf8")).join("\n"))
      .add(chosen);
    return [{ folder, rules }, ...above];
  });
  return (path, isFolder = false) =>
    rulesFor(dirname(path))
      .map(({ folder, rules }) => rules.test(posixPath(folder, path) + (isFolder ? "/" : "")))
      .find(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
}
