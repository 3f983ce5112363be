import { execFileSync } from "node:child_process";
import { EXPORT_FORMATS, type ExportFormat, renderExport } from "../src/export/formats.js";
import { largeSpecification, sourceOf } from "../test/support/specification.js";

const SIZES = [100, 1000, 10_000];

async function cpuSeconds(format: ExportFormat, size: number): Promise<number> {
  const source = sourceOf(largeSpecification(size));
  const before = process.cpuUsage();
  await renderExport(format, source);
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

async function printRow(format: ExportFormat): Promise<void> {
  await cpuSeconds(format, 10);
  const cells: string[] = [];
  for (const size of SIZES) cells.push((await cpuSeconds(format, size)).toFixed(2));
  console.log(`| ${format} | ${cells.join(" | ")} | ${Math.round(process.resourceUsage().maxRSS / 1024)} |`);
}

// Each format has a process of its own, so that the peak of memory is its own.
const format = process.env.EXPORT_FORMAT as ExportFormat | undefined;
if (format) await printRow(format);
else {
  console.log("CPU seconds to write an export, with its writer already loaded, by number of requirements.\n");
  console.log(`| format | ${SIZES.map((size) => size.toLocaleString("en")).join(" | ")} | peak MB |`);
  console.log(`|---|${"--:|".repeat(SIZES.length + 1)}`);
  for (const EXPORT_FORMAT of Object.keys(EXPORT_FORMATS)) {
    const options = { env: { ...process.env, EXPORT_FORMAT }, stdio: "inherit" } as const;
    execFileSync(process.execPath, [...process.execArgv, ...process.argv.slice(1)], options);
  }
}
