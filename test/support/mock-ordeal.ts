import { execFile } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { digest } from "../../src/domain/digest.js";
import { openStore } from "../../src/store/local/open.js";
import { BIN } from "./cli.js";
import { controlsIn } from "./mock-answer.js";
import { type MockRequest, type MockResponse, startMockModel } from "./mock-model.js";

/** Runs the built CLI in a folder, and rejects unless it succeeds. */
export const reqfuse = (folder: string, args: string[], nodeArgs: string[] = []) =>
  promisify(execFile)(process.execPath, [...nodeArgs, BIN, ...args], {
    cwd: folder,
    env: { XDG_CONFIG_HOME: join(folder, "config") },
    maxBuffer: 2 ** 30,
  });

export const catalogOf = (controls: number): string =>
  `id,text\n${Array.from({ length: controls }, (_, index) => `K${index},Protect the {records} of kind ${index}.\n`).join("")}`;

const FAULTS: MockResponse[] = [
  "drop",
  { status: 500 },
  { status: 503 },
  { status: 429, headers: { "retry-after-ms": "20" } },
  { status: 200 },
  { text: '{"applicability": {"reason": "The sys', finishReason: "length" },
  { text: "Sorry, something went wrong." },
];
const FAILING_SHARE = 0.2;
const KILLS = 3;
/** A spoilt reply is paid for, so a question gets three per command. The ordeal leaves the last one whole. */
const MOST_SPOILT = 2;

interface Size {
  controls: number;
  runs: number;
  concurrency: number;
}

/** Drafts one job twice: cleanly, and with a fifth of the calls failing and three kills along the way. */
export async function ordeal(folder: string, size: Size) {
  const clean = await draftThrough(join(folder, "clean"), size, { failingShare: 0, kills: 0 });
  const troubled = await draftThrough(join(folder, "troubled"), size, { failingShare: FAILING_SHARE, kills: KILLS });
  return { clean, troubled };
}

/** Each run has a temperature of its own, so that the server can tell which question a request is. The merge has none. */
const questionOf = (control: string | undefined, temperature: number | undefined): string =>
  `${control} ${temperature}`;

async function draftThrough(folder: string, size: Size, code: { failingShare: number; kills: number }) {
  const tally = { requests: 0, faults: 0, kills: 0, repeats: 0 };
  const attempts = new Map<string, { made: number; spoilt: number }>();
  const killEvery = Math.floor((size.controls * size.runs) / (code.kills + 1));
  let stored = new Set<string>();
  let running: ReturnType<typeof reqfuse> | undefined;

  function handler({ prompt, body }: MockRequest): MockResponse {
    const question = questionOf(controlsIn(prompt)[0], body.temperature);
    if (stored.has(question)) tally.repeats++;
    if (++tally.requests % killEvery === 0 && tally.kills < code.kills) running?.child.kill("SIGKILL");

    const history = attempts.get(question) ?? { made: 0, spoilt: 0 };
    attempts.set(question, history);
    const draw = Number.parseInt(digest(question, history.made++).slice(0, 8), 16) / 2 ** 32;
    if (draw >= code.failingShare) return undefined;
    tally.faults++;
    const fault = FAULTS[Math.floor((draw / code.failingShare) * FAULTS.length)];
    return typeof fault === "object" && "text" in fault && ++history.spoilt > MOST_SPOILT ? "drop" : fault;
  }

  const mock = await startMockModel({ handler, keepRequests: false });
  try {
    writeProject(folder, mock.spec(), size);
    for (;;) {
      running = reqfuse(folder, ["run", "--trust", "--json"]);
      const finished = await running.catch((error) => (error.signal === "SIGKILL" ? undefined : Promise.reject(error)));
      if (finished) break;
      tally.kills++;
      stored = await answeredIn(folder);
    }
  } finally {
    await mock.close();
  }
  const { stdout } = await reqfuse(folder, ["queue", "--json"]);
  // Keys are unique to a project, so they cannot be compared.
  const queue = (JSON.parse(stdout) as { id: string; key: string }[]).map(({ key: _, ...item }) => item);
  return { ...tally, queue };
}

function writeProject(folder: string, model: string, { controls, runs, concurrency }: Size): void {
  const [temperature, ...temperatures] = Array.from({ length: runs }, (_, index) => (index + 1) / 100);
  const models = [{ model, runs: 1, temperature, temperatures }];
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "system.md"), "# Portal\n\nStaff keep customers' records in a web portal.\n");
  writeFileSync(join(folder, "controls.csv"), catalogOf(controls));
  writeFileSync(
    join(folder, "reqfuse.yaml"),
    JSON.stringify({ system: "system.md", controls: "controls.csv", chain: "compact", models, concurrency }),
  );
}

async function answeredIn(folder: string): Promise<Set<string>> {
  const store = await openStore(folder);
  const usable = (await store.replies.all()).filter(({ text }) => text.endsWith("}"));
  store.close();
  return new Set(usable.map(({ control, settings }) => questionOf(control, settings.temperature)));
}
