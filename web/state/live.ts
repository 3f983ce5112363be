import { QueryClient } from "@tanstack/react-query";
import { create } from "zustand";
import type { QueueChange, Row, RunState, Session, Sources, Update } from "../../src/server/api.js";
import { ask, type RequestError } from "../connection/request.js";

/** The queue as the server last told it. */
export interface Queue extends Sources, Pick<QueueChange, "version" | "revision" | "scores"> {
  /** Best first, as are `scores`. */
  rows: Row[];
  places: Map<string, number>;
}

interface Live {
  session?: Session;
  /** Null when the folder has no project yet. */
  queue?: Queue | null;
  run: RunState | null;
  /** Why what is on screen may be out of date. */
  problem?: string;
}

export const useLive = create<Live>(() => ({ run: null }));

/** Answers under the key "project" are asked for again whenever the queue changes. */
export const queries = new QueryClient({
  defaultOptions: { queries: { retry: false, networkMode: "always" }, mutations: { networkMode: "always" } },
});

/** No page is drawn before it has arrived. */
export const session = (): Session => useLive.getState().session as Session;

const POLL_MS = 1000;

let latest: Promise<void> = Promise.resolve();
let waiting = false;

/** Catches up with the server. Calls that come while one is under way share a single further request. */
export function sync(): Promise<void> {
  if (waiting) return latest;
  waiting = true;
  latest = latest.then(() => {
    waiting = false;
    return fetchUpdate();
  });
  return latest;
}

/** Asks once a second, and less often if answers are slow, so that a large project does not hold up its own run. */
export async function followProject(): Promise<never> {
  document.addEventListener("visibilitychange", sync);
  for (;;) {
    const start = performance.now();
    if (!document.hidden) await sync();
    await new Promise((resolve) => setTimeout(resolve, Math.max(POLL_MS, 3 * (performance.now() - start))));
  }
}

async function fetchUpdate(): Promise<void> {
  const old = useLive.getState();
  try {
    const [known, { queue: change, run, problem }] = await Promise.all([
      old.session ?? ask<Session>("session"),
      ask<Update>("queue", { query: { since: old.queue?.version ?? "" } }),
    ]);
    const queue = change === undefined ? old.queue : change && applied(change, old.queue);
    useLive.setState({ session: known, queue, run, problem });
    if (change) void queries.invalidateQueries({ queryKey: ["project"] }, { cancelRefetch: true });
  } catch (error) {
    useLive.setState({ problem: (error as RequestError).message });
  }
}

function applied({ order, rows, sources, ...rest }: QueueChange, old: Queue | null | undefined): Queue {
  const changed = new Map(rows.map((row) => [row.id, row]));
  const { controls = [], description = null } = sources ?? old ?? {};
  return {
    ...rest,
    controls,
    description,
    rows: order.map((id) => changed.get(id) ?? old?.rows[old.places.get(id) ?? -1]).filter((row) => row !== undefined),
    places: new Map(order.map((id, place) => [id, place])),
  };
}
