import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { claiming, docx } from "../test/support/office.js";
import { shared } from "../test/support/shared.js";
import { measureProcess, printTable, scratchFolder } from "./support/measure.js";

const folder = scratchFolder();
const rows: string[][] = [];

const built = (module: string): string => `(await import("${new URL(`../dist/${module}.js`, import.meta.url)}"))`;

/** Each reads the file at `path`, and counts what it found. */
const READERS = {
  controls: `(await ${built("catalogs/read-catalog")}.readCatalog(path)).controls.length`,
  passages: `(await ${built("documents/read-description")}.readDescription([path])).passages.length`,
  statements: `(await ${built("app/import/readers/read-import")}.readImport(path, { controls: [] })).statements.length`,
};

function saved(name: string, content: string | Uint8Array, size?: number): string {
  writeFileSync(join(folder, name), content);
  if (size) truncateSync(join(folder, name), size);
  return join(folder, name);
}

const copies = (count: number, copy: (number: number) => string): string =>
  Array.from({ length: count }, (_, number) => copy(number)).join("\n");

const corpus = (name: string): string => readFileSync(shared("corpus/ai4i4", name), "utf8");
const [statements, system] = [corpus("statements.jsonl"), corpus("system.md")];

/** In a process of its own, so that start-up and loading libraries count, as they do for a user. */
function measure(label: string, reader: keyof typeof READERS, path: string): void {
  const script = `const path = process.argv[1];
    try { console.log(${READERS[reader]}, "${reader}"); }
    catch (error) { if (error.code !== "limit") throw error; console.log("refused"); }`;
  const { stdout, seconds, megabytes } = measureProcess(["--input-type=module", "-e", script, path]);
  rows.push([label, stdout.trim(), seconds.toFixed(2), megabytes.toFixed(0)]);
}

const input = (path: string): string => shared("inputs", path);

measure("built-in catalogue", "controls", "builtin");
measure("NIST 800-53, JSON", "controls", input("catalogs/nist/NIST_SP-800-53_rev5_catalog-min.json"));
measure("NIST 800-171, YAML", "controls", input("catalogs/nist/NIST_SP800-171_rev3_catalog.yaml"));
measure(
  "ASVS 4.0, XLSX",
  "controls",
  input("catalogs/asvs/OWASP Application Security Verification Standard 4.0-en.xlsx"),
);
measure("folder of 25 Markdown files", "passages", input("systems/govstack-payments"));
measure("DOCX, 16 pages", "passages", input("systems/x-road/arc-g_x-road_arhitecture_1.4_Y-879-3.docx"));
measure("PDF, 11 pages", "passages", input("systems/dp3t/DP3T - Data Protection and Security.pdf"));
for (const times of [1, 10, 100]) {
  const markdown = copies(times, (number) =>
    system.replaceAll("\n# ", `\n# ${number} `).replace(/\.$/gm, ` ${number}.`),
  );
  measure(`Markdown, 5,300 words × ${times}`, "passages", saved("system.md", markdown));
}
for (const times of [1, 10, 100]) {
  const lines = copies(times, (number) => statements.replace(/"(id|control)": "/g, `$&${number}-`));
  measure(`JSON Lines × ${times}`, "statements", saved("statements.jsonl", lines));
}
measure("file of 101 MB", "controls", saved("large.csv", "", 101 * 2 ** 20));
measure("archive that declares 600 MB", "passages", saved("large.docx", claiming(docx(["x"]), 600 * 2 ** 20)));
measure("95 MB of nested JSON", "controls", saved("deep.json", Buffer.alloc(95 * 2 ** 20, "[")));
printTable("Whole process, best of three", ["input", "result", "seconds", "peak MB"], rows);
