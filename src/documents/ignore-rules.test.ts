import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect, it } from "vitest";
import { scratch } from "../../test/support/scratch.js";
import { FEW_RUNS } from "../../test/support/seed.js";
import { readDescription } from "./read-description.js";

const FOLDERS = ["", "docs/", "docs/old/", "old/"];
const FILES = FOLDERS.flatMap((folder) => ["a.md", "b c.txt"].map((name) => folder + name));

const name = fc.constantFrom("docs", "old", "a.md", "b c.txt", "*", "**", "*.md", "?.*", "[ab]*", "b\\ *");
const rule = fc
  .tuple(
    fc.constantFrom("", "", "/", "!", "!/", "# "),
    fc.array(name, { minLength: 1, maxLength: 2 }).map((names) => names.join("/")),
    fc.constantFrom("", "", "/", "  "),
    fc.constantFrom("\n", "\r\n"),
  )
  .map((parts) => parts.join(""));
const ignoreFile = fc
  .tuple(fc.constantFrom("", "\ufeff"), fc.array(rule, { maxLength: 3 }))
  .map((parts) => parts.flat().join(""));

it("a described folder gives the files that git would add, whatever its .gitignore files say", () =>
  fc.assert(
    fc.asyncProperty(fc.tuple(ignoreFile, ignoreFile, ignoreFile), async (texts) => {
      const root = scratch({
        ...Object.fromEntries(FILES.map((path) => [path, `This is ${path}.`])),
        ...Object.fromEntries(texts.map((text, n) => [`${FOLDERS[n]}.gitignore`, text])),
      });
      const git = (...args) => execFileSync("git", args, { cwd: root, encoding: "utf8", stdio: "pipe" });
      git("init", "--template=");
      const added = git("ls-files", "-z", "--others", "--exclude-per-directory=.gitignore").split("\0");
      const expected = FILES.filter((path) => added.includes(path));
      fc.pre(expected.length > 0);
      const { passages } = await readDescription([root]);
      expect(passages.map(({ text }) => text).sort()).toEqual(expected.map((path) => `This is ${path}.`).sort());
    }),
    FEW_RUNS,
  ));
