import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { expect, test } from "vitest";

/** A folder imports only from the rows above its own. */
const ROWS = [
  ["domain", "stats"],
  ["text"],
  ["files", "diagram"],
  ["catalogs", "documents", "vote-tables", "models"],
  ["drafting", "fusion", "review"],
  ["merging", "evaluation", "worksheet"],
  ["ranking"],
  ["specification"],
  ["store", "export", "report"],
  ["app"],
  ["server", "mcp"],
  ["team"],
  ["cli", "index.ts"],
];

const partOf = (path) => relative("src", path).split(sep)[0];
const rowOf = (part) => ROWS.findIndex((row) => row.includes(part));

const sourcesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => /\.tsx?$/.test(name) && !/\.test\.|node_modules/.test(name))
    .map((name) => join(folder, name));

function importsOf(file) {
  const found = readFileSync(file, "utf8").matchAll(
    /(?:^(?:import|export)( type)?\b[^;]*?from |\bimport\()"(\.[^"]+)"/gm,
  );
  return Array.from(found, ([statement, typeOnly, target]) => ({
    file,
    typeOnly,
    target: join(dirname(file), target),
    isDynamic: statement.startsWith("import("),
  }));
}

test("every part of the source has a row", () => {
  expect([...new Set(sourcesIn("src").map(partOf))].sort()).toEqual(ROWS.flat().sort());
});

test("imports run one way", () => {
  const crossing = sourcesIn("src")
    .flatMap(importsOf)
    .filter(({ file, target }) => partOf(file) !== partOf(target));
  expect(crossing.length).toBeGreaterThan(100);
  expect(crossing.filter(({ file, target }) => !(rowOf(partOf(target)) < rowOf(partOf(file))))).toEqual([]);
});

/** The parts of the source that also run in the browser. */
const PURE = ["domain", "text", "review"];

const bundled = () => reachedFrom(sourcesIn("web").filter((file) => !file.endsWith("vite.config.ts")));

/** These files and all that they import. A set's loop also visits what is added to it. */
function reachedFrom(entries, { onDemand = true } = {}) {
  const files = new Set<string>(entries);
  for (const file of files) {
    for (const { target, typeOnly, isDynamic } of importsOf(file)) {
      if (isDynamic && !onDemand) continue;
      const source = [".ts", ".tsx"].map((extension) => target.replace(/\.js$/, extension)).find(existsSync);
      if (!typeOnly && source) files.add(source);
    }
  }
  return [...files];
}

test("the web app runs only pure code from the rest, and nothing of Node's", () => {
  const shared = bundled().filter((file) => file.startsWith(`src${sep}`));
  expect(shared.length).toBeGreaterThan(0);
  expect(shared.filter((file) => !PURE.includes(partOf(file)))).toEqual([]);
  expect(bundled().filter((file) => /"node:/.test(readFileSync(file, "utf8")))).toEqual([]);
});

test("reading a project loads no large package", () => {
  const packages = reachedFrom(["src/app/project/project.ts"], { onDemand: false }).flatMap((file) =>
    Array.from(
      readFileSync(file, "utf8").matchAll(/^import (?!type )[^;]*?"(?!node:)([^."][^"]*)";/gm),
      ([, name]) => name,
    ),
  );
  expect([...new Set(packages)].sort()).toEqual(["diff/lib/diff/array.js", "ignore", "libsql"]);
});
