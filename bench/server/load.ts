import { randomUUID } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import type { Client } from "../../test/support/team-client.js";

export interface Reviewer {
  /** The same person at each server, the preferred one first. */
  clients: Client[];
  project: string;
  /** Those that it has yet to decide. */
  candidates: string[];
  /** The version of the queue that its tab has. */
  version?: string;
}

export interface Acknowledgement {
  project: string;
  batch: string;
  /** From when the decision was due, retries included. */
  ms: number;
}

const GIVE_UP_MS = 60_000;

/** Sends one decision as the workbench does: again and again under the same batch id, until a server acknowledges it. */
async function decide({ clients, project, candidates }: Reviewer, due: number): Promise<Acknowledgement> {
  const batch = randomUUID();
  const body = {
    batch,
    requests: [{ kind: candidates.length % 3 ? "reject" : "accept", candidate: candidates.pop() }],
  };
  for (let attempt = 0; performance.now() < due + GIVE_UP_MS; attempt++) {
    const client = clients[attempt % clients.length] as Client;
    const status = await client.status(`POST /projects/${project}/decisions`, body).catch(() => 500);
    if (status === 200) return { project, batch, ms: performance.now() - due };
    if (status < 500) throw new Error(`A decision was refused with ${status}.`);
    if (attempt > 0) await setTimeout(250);
  }
  throw new Error("A decision was never acknowledged.");
}

export async function fetchQueue(reviewer: Reviewer): Promise<void> {
  const answer = await reviewer.clients[0]?.ask(`GET /projects/${reviewer.project}/queue?since=${reviewer.version}`);
  reviewer.version = answer.queue?.version ?? reviewer.version;
}

/** Each reviewer decides once a second, on time however slow the last answer was. With `tabs`, each also follows the queue. */
export function applyLoad(reviewers: Reviewer[], seconds: number, tabs = false): Promise<Acknowledgement[]> {
  const start = performance.now();
  const following = async (reviewer: Reviewer): Promise<void> => {
    while (performance.now() < start + 1000 * seconds) {
      const asked = performance.now();
      await fetchQueue(reviewer);
      // The workbench rests for four times as long as an update took.
      await setTimeout(Math.max(1000, Math.min(3000, 4 * (performance.now() - asked))));
    }
  };
  const decisions = reviewers.flatMap((reviewer, index) =>
    Array.from({ length: seconds }, async (_, second) => {
      const due = start + 1000 * (second + index / reviewers.length);
      await setTimeout(due - performance.now());
      return decide(reviewer, due);
    }),
  );
  return Promise.all(tabs ? reviewers.map(following) : []).then(() => Promise.all(decisions));
}
