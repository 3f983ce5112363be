import { QueryClient } from "@tanstack/react-query";
import { create } from "zustand";
import { byId } from "../../src/domain/collections.js";
import type { QueueChange, Row, RunState, Session, Sources } from "../../src/server/api.js";
import { api, ask, BASE_PATH, type RequestError } from "../connection/api.js";
import { shareUnchanged } from "../connection/revisions.js";
import { HOSTED_PROJECT } from "../connection/team.js";

/** The queue as the server last told it. */
interface Queue extends Sources, Pick<QueueChange, "version" | "revision" | "scores"> {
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
  problemCode?: RequestError["code"];
}

export const useLive = create<Live>(() => ({ run: null }));

/** Answers under the key "project" are asked for again whenever the queue changes. */
export const queries = new QueryClient({
  defaultOptions: {
    queries: { retry: false, networkMode: "always", structuralSharing: shareUnchanged },
    mutations: { networkMode: "always" },
  },
});

/** No page is drawn before it has arrived. */
export const session = (): Session => useLive.getState().session as Session;

/** A team's server says when to ask, so polling only makes up for a lost message. */
const POLL_MS = HOSTED_PROJECT ? 10_000 : 1000;
/**
 * An update of a large queue is costly at both ends, so each is followed by a pause of this many times its duration.
 */
const REST = 4;
const LONGEST_REST_MS = 3000;

const sleep = (milliseconds: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, milliseconds));

let latest = Promise.resolve(0);
let rested = Promise.resolve();
let waiting = false;

/** Catches up with the server. Calls that come while one is under way share a single further request. */
export function sync(): Promise<unknown> {
  if (waiting) return latest;
  waiting = true;
  latest = rested.then(async () => {
    waiting = false;
    const start = performance.now();
    await fetchUpdate();
    return performance.now() - start;
  });
  rested = latest.then((took) => sleep(Math.min(LONGEST_REST_MS, REST * took)));
  return latest;
}

/** A browser has few connections to one server, so a hidden tab gives its stream up. */
function followEvents(): void {
  let events: EventSource | undefined;
  function connect(): void {
    if (document.hidden) events?.close();
    else if (!events || events.readyState === EventSource.CLOSED) {
      events = new EventSource(`${BASE_PATH}/events`);
      events.onmessage = sync;
    }
  }
  document.addEventListener("visibilitychange", connect);
  // A stream that is refused does not connect again by itself.
  setInterval(connect, POLL_MS);
  connect();
}

export async function followProject(): Promise<never> {
  if (HOSTED_PROJECT) followEvents();
  document.addEventListener("visibilitychange", sync);
  for (;;) {
    if (!document.hidden) await sync();
    await sleep(POLL_MS);
  }
}

async function fetchUpdate(): Promise<void> {
  const old = useLive.getState();
  try {
    const [known, { queue: change, run, problem }] = await Promise.all([
      old.session ?? ask(api.session.$get()),
      ask(api.queue.$get({ query: { since: old.queue?.version } })),
    ]);
    const queue = change === undefined ? old.queue : change && applied(change, old.queue);
    useLive.setState({ session: known, queue, run, problem, problemCode: undefined });
    if (change) void queries.invalidateQueries({ queryKey: ["project"] });
  } catch (error) {
    const { message, code } = error as RequestError;
    useLive.setState({ problem: message, problemCode: code });
  }
}

function applied({ order, rows, sources, ...rest }: QueueChange, old: Queue | null | undefined): Queue {
  const changed = byId(rows);
  const { controls = [], description = null } = sources ?? old ?? {};
  return {
    ...rest,
    controls,
    description,
    rows: order.map((id) => changed.get(id) ?? old?.rows[old.places.get(id) ?? -1]).filter((row) => row !== undefined),
    places: new Map(order.map((id, place) => [id, place])),
  };
}
