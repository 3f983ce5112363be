// Times the project commands through the CLI and the library, at 800 statements and at 10 and 100 times that.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { importFiles, openProject } from "reqfuse";
import { type Column, printByShape } from "./features/by-shape.js";
import { SHAPES, type Shape, SYSTEM, syntheticDrafts } from "./features/workload.js";
import { BIN, type Measured, measureProcess, scratchFolder, timed } from "./support/measure.js";

const MOST_RUNS_EVALUATED = 500;

const shown = ({ seconds, megabytes }: Measured) => ({ cost: 1000 * seconds, note: `${megabytes.toFixed(0)} MB` });

async function measure(shape: Shape, folder: string): Promise<{ cli: Column; library: Column }> {
  const [drafts, system] = [join(folder, "drafts.jsonl"), fileURLToPath(SYSTEM)];
  writeFileSync(drafts, syntheticDrafts(shape));
  const [cli, library]: [Column, Column] = [new Map(), new Map()];
  const command = (args: string[], repeats = 3): Measured =>
    measureProcess([BIN, ...args, "--project", join(folder, "cli")], repeats);
  /** The quickest of a few calls. `before` is not timed. */
  async function call(name: string, work: () => unknown, repeats = 5, before?: () => unknown): Promise<void> {
    let best = Infinity;
    for (let repeat = 0; repeat < repeats; repeat++) {
      await before?.();
      best = Math.min(best, await timed(work));
    }
    library.set(name, { cost: 1000 * best });
  }

  cli.set("import", shown(command(["import", drafts, "--system", system], 1)));
  await call("importFiles", () => importFiles([drafts], { project: join(folder, "library"), system: [system] }), 1);

  // The rest is timed part-way through a review, with a tenth of the queue accepted and a tenth rejected.
  const project = await openProject(join(folder, "cli"));
  const queue = project.queue();
  const read = queue.slice(0, queue.length / 5);
  await project.decide(read.map(({ id }, index) => ({ kind: index % 2 ? "reject" : "accept", candidate: id })));
  const next = queue[read.length]?.id ?? "";
  cli.set("candidates", { cost: project.queue().length });

  for (const args of [["queue", "--json"], ["status"], ["show", next], ["decide", next, "defer"]]) {
    cli.set(args[0] ?? "", shown(command(args)));
  }
  cli.set("evaluate", shape.runs > MOST_RUNS_EVALUATED ? { note: "past its limit" } : shown(command(["evaluate"], 1)));
  for (const format of ["md", "xlsx", "docx"]) {
    cli.set(`export ${format}`, shown(command(["export", "--out", join(folder, `out.${format}`)], 1)));
  }

  await call(
    "load and rank",
    async () => {
      const reopened = await openProject(join(folder, "cli"));
      reopened.queue();
      reopened.close();
    },
    3,
  );
  const open = queue.slice(read.length + 1).map(({ id }) => id);
  const accept = () => project.decide({ kind: "accept", candidate: open.shift() ?? "" });
  const acceptAndRank = (top?: number) => accept().then(() => project.queue({ top }));
  await call("decide, and list the top 20", () => acceptAndRank(20));
  await call("decide, and list the whole queue", () => acceptAndRank());
  await call(
    "undo, and list the top 20",
    () => project.decide({ kind: "undo" }).then(() => project.queue({ top: 20 })),
    3,
  );
  await call(
    "advice",
    () => project.advice(),
    3,
    () => acceptAndRank(20),
  );
  await call("candidate", () => project.candidate(next));
  await call("status", () => project.status());
  await call("specification", () => project.specification());
  // Work that is plainly linear shows how much of the growth comes from outgrowing the processor's caches.
  const items = project.queue();
  await call("for comparison: copy the queue's items", () => items.map((item) => ({ ...item })));
  project.close();
  return { cli, library };
}

const [bare, help] = [
  ["-e", ""],
  [BIN, "--help"],
].map((args) => measureProcess(args, 20).seconds) as [number, number];
console.log(
  `\`--help\` takes ${(1000 * help).toFixed(0)} ms, which is ${(help / bare).toFixed(2)} times a bare \`node\`.\n`,
);

const columns: { cli: Column; library: Column }[] = [];
for (const shape of Object.values(SHAPES)) columns.push(await measure(shape, scratchFolder()));
printByShape(
  "CLI: the whole process in ms, and its peak memory",
  columns.map(({ cli }) => cli),
);
printByShape(
  "Library: in process, in ms",
  columns.map(({ library }) => library),
);
