// Background tasks. Each is safe on any number of servers at once.
import { setTimeout } from "node:timers/promises";
import { deleteExpiredCredentials } from "./credentials.js";
import { tryRunLock } from "./shared-runner.js";
import { tryRefreshSummary } from "./summaries.js";
import { inBackground, type Team } from "./team.js";

const CHORES: { everyMs: number; carryOut(team: Team): Promise<void> }[] = [
  { everyMs: 2000, carryOut: resumeRuns },
  { everyMs: 15_000, carryOut: refreshSummaries },
  { everyMs: 15_000, carryOut: ({ projects }) => projects.closeIdle() },
  { everyMs: 3_600_000, carryOut: ({ database }) => deleteExpiredCredentials(database) },
];

/**
 * After a summary, the server pauses for this many times its duration, so that it does not hold up people's requests.
 */
const REST = 9;

const pause = (milliseconds: number, signal: AbortSignal): Promise<void> =>
  setTimeout(milliseconds, undefined, { signal }).catch(() => {});

/** Resolves once the server is closing and every task has ended. */
export async function maintain(team: Team): Promise<void> {
  const loops = CHORES.map(async ({ everyMs, carryOut }) => {
    while (!team.closing.aborted) {
      await carryOut(team).catch((err) => team.log.warn({ err }, "maintenance failed"));
      await pause(everyMs, team.closing);
    }
  });
  await Promise.all(loops);
}

/** A run that is due, and whose lock is free, has lost its server. */
async function resumeRuns(team: Team): Promise<void> {
  for (const { project } of await team.database.query<{ project: string }>(
    "SELECT project FROM runs WHERE running = 1",
  )) {
    const lock = await tryRunLock(team.database, project);
    if (!lock) continue;
    await inBackground(team, project, async ({ runner }) => runner.resume(lock)).catch(async (err) => {
      team.log.error({ project, err }, "run not resumed");
      await lock.release();
    });
  }
}

async function refreshSummaries(team: Team): Promise<void> {
  const sql = "SELECT key FROM projects JOIN summaries ON project = key WHERE summaries.version < projects.version";
  const outdated = await team.database.query<{ key: string }>(sql);
  const lock = outdated.length > 0 && (await team.database.tryLock("summaries"));
  if (!lock) return;
  for (const { key } of outdated) {
    if (team.closing.aborted) break;
    const start = performance.now();
    await tryRefreshSummary(team, key);
    await pause(REST * (performance.now() - start), team.closing);
  }
  await lock.release();
}
