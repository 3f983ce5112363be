// Runs the named benchmarks, or all of them, each in a process of its own. Options after the names go to each.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { fileURLToPath } from "node:url";

const all = readdirSync(new URL(".", import.meta.url))
  .filter((file) => file.endsWith(".ts") && file !== "main.ts")
  .map((file) => file.slice(0, -".ts".length));
const words = process.argv.slice(2);
const firstOption = words.findIndex((word) => word.startsWith("--"));
const options = firstOption < 0 ? [] : words.splice(firstOption);
const wanted = words.length > 0 ? words : all;

const unknown = wanted.find((name) => !all.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${all.join(", ")}.`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}`);
for (const name of wanted) {
  console.log(`\n## ${name}\n`);
  const file = fileURLToPath(new URL(`${name}.ts`, import.meta.url));
  if (spawnSync(process.execPath, [...process.execArgv, file, ...options], { stdio: "inherit" }).status !== 0)
    process.exitCode = 1;
}
