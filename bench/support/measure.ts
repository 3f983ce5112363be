import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export { BIN } from "../../test/support/cli.js";

export interface Measured {
  seconds: number;
  megabytes: number;
  stdout: string;
}

const REPORT_MEMORY = fileURLToPath(new URL("report-memory.cjs", import.meta.url));

let scratch: string | undefined;
process.on("exit", () => scratch && rmSync(scratch, { recursive: true, force: true }));

/** The quickest of a few runs of `node ARGS`, start-up included. */
export function measureProcess(args: string[], repeats = 3): Measured {
  const once = (): Measured => {
    const start = performance.now();
    const { status, output } = spawnSync(process.execPath, ["--require", REPORT_MEMORY, ...args], {
      stdio: ["ignore", "pipe", "pipe", "pipe"],
      encoding: "utf8",
      maxBuffer: Infinity,
    });
    const [, stdout, stderr, kilobytes] = output;
    if (status !== 0) throw new Error(`node ${args.join(" ")} failed: ${stderr}`);
    return { seconds: (performance.now() - start) / 1000, megabytes: Number(kilobytes) / 1024, stdout: stdout ?? "" };
  };
  return Array.from({ length: repeats }, once).reduce((best, run) => (run.seconds < best.seconds ? run : best));
}

/** In seconds. */
export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** A new folder, removed when the benchmark ends. */
export function scratchFolder(): string {
  scratch ??= mkdtempSync(join(tmpdir(), "reqfuse-bench-"));
  return mkdtempSync(join(scratch, "part-"));
}

export function printTable(title: string, header: string[], rows: (string | number)[][]): void {
  const lines = [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  console.log([title, "", ...lines, ""].join("\n"));
}
