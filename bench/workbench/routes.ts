import type { Update } from "../../src/server/api.js";
import { startWorkbench } from "../../test/support/workbench.js";
import { type Column, printByShape } from "../features/by-shape.js";
import { SHAPES } from "../features/workload.js";
import { timed } from "../support/measure.js";
import { inProject } from "./project.js";

const REPEATS = 3;

async function measure(folder: string): Promise<Column> {
  const column: Column = new Map();
  const start = performance.now();
  const server = await startWorkbench(folder);
  column.set("`review`, until it prints its address", { cost: performance.now() - start });

  /** The quickest of a few calls, each read to its end. `before` is not timed. */
  async function time(name: string, request: () => Promise<Response>, before?: () => Promise<unknown>): Promise<void> {
    let [best, bytes, refused] = [Infinity, 0, false];
    for (let repeat = 0; repeat < REPEATS; repeat++) {
      await before?.();
      const seconds = await timed(async () => {
        const response = await request();
        refused = response.status === 413;
        if (!response.ok && !refused) throw new Error(`${name}: ${await response.text()}`);
        bytes = (await response.arrayBuffer()).byteLength;
      });
      best = Math.min(best, seconds);
    }
    column.set(
      name,
      refused ? { note: "past its limit" } : { cost: 1000 * best, note: `${Math.ceil(bytes / 1024)} kB` },
    );
  }

  try {
    // As for the CLI, a tenth of the queue is accepted and a tenth rejected.
    const order = (await server.ask<Update>("queue")).queue?.order ?? [];
    const read = order.splice(0, order.length / 5);
    await server.ask("decisions", {
      requests: read.map((candidate, index) => ({ kind: index % 2 ? "reject" : "accept", candidate })),
    });
    let version = "";
    const catchUp = async (): Promise<void> => {
      version = (await server.ask<Update>(`queue?since=${version}`)).queue?.version ?? version;
    };
    const accept = () => server.call("decisions", { requests: [{ kind: "accept", candidate: order.shift() }] });
    const update = () => server.call(`queue?since=${version}`);

    await time("the whole queue", () => server.call("queue"), catchUp);
    await time("a poll that finds no change", update);
    await time("a candidate", () => server.call(`candidate?id=${encodeURIComponent(order[0] ?? "")}`));
    await time("a decision, on disk", accept);
    await time("the update after it, re-ranked", update, () => catchUp().then(accept));
    await time(
      "coverage and advice",
      () => server.call("overview"),
      () => accept().then(catchUp),
    );
    await time("history", () => server.call("history"));
    for (const format of ["md", "xlsx", "docx"])
      await time(`export ${format}`, () => server.call(`export?format=${format}`));
    await time("the evaluation report", () => server.call("report", {}));
  } finally {
    await server.stop();
  }
  return column;
}

export async function timeRoutes(): Promise<void> {
  const columns: Column[] = [];
  for (const shape of Object.values(SHAPES)) columns.push(await inProject(shape, measure));
  printByShape("HTTP: from request to last byte in ms, and the answer's size", columns);
}
