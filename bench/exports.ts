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

console.log("CPU seconds to write an export, with its writer already loaded, by number of requirements.\n");
console.log(`| format | ${SIZES.map((size) => size.toLocaleString("en")).join(" | ")} |`);
console.log(`|---|${"--:|".repeat(SIZES.length)}`);
for (const format of Object.keys(EXPORT_FORMATS) as ExportFormat[]) {
  await cpuSeconds(format, 10);
  const cells: string[] = [];
  for (const size of SIZES) cells.push((await cpuSeconds(format, size)).toFixed(2));
  console.log(`| ${format} | ${cells.join(" | ")} |`);
}
