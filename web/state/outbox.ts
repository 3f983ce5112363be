import { create } from "zustand";
import type { DecisionRequest, Receipt, Row } from "../../src/server/api.js";
import { api, ask, type RequestError } from "../connection/api.js";
import { CLIENT } from "../connection/client-id.js";
import { sync, useLive } from "./live.js";
import { currentUser } from "./user.js";

/** Decisions that are made together, saved together and undone together. */
export interface DecisionBatch {
  batch: string;
  requests: DecisionRequest[];
  /** The revision that the analyst had seen. */
  seen?: number;
  /** The batch that it takes back. */
  undoes?: string;
  /** The rows as they were before that batch. */
  restores?: Row[];
}

export interface Refused {
  parcel: DecisionBatch;
  error: RequestError;
}

interface Outbox {
  /** Not acknowledged yet, oldest first. */
  waiting: DecisionBatch[];
  /** Acknowledged, but not in the queue that this tab has. */
  saved: (DecisionBatch & { revision: number })[];
  /** Those that the server will not take as they are. */
  refused: Refused[];
  /** Why the first that waits could not be saved. */
  stalled?: string;
  /** What the last save did. */
  receipt?: Receipt[];
}

export const useOutbox = create<Outbox>(() => ({ waiting: [], saved: [], refused: [] }));

/** Those that the queue in this tab does not show yet, oldest first. */
export function unsettled(): DecisionBatch[] {
  const { saved, waiting } = useOutbox.getState();
  return [...saved, ...waiting];
}

export const isUndo = ({ requests }: DecisionBatch): boolean => requests[0]?.kind === "undo";

export const candidatesOf = (requests: DecisionRequest[]): string[] => [
  ...new Set(requests.flatMap((request) => ("candidate" in request ? request.candidate : []))),
];

export function onRefusal(listener: (refusal: Refused) => void): void {
  useOutbox.subscribe(({ refused }, before) => {
    const latest = refused.at(-1);
    if (latest && !before.refused.includes(latest)) listener(latest);
  });
}

const RETRY_MS = 5000;
const PASSING: RequestError["code"][] = ["unreachable", "forbidden", "failed"];

let sending = false;
let retry: number | undefined;

/** Queues the decisions and returns at once. The screen moves on, and shows it if the save fails. */
export function post(contents: Omit<DecisionBatch, "batch">): DecisionBatch {
  const parcel = { ...contents, batch: crypto.randomUUID() };
  useOutbox.setState(({ waiting }) => ({ waiting: [...waiting, parcel] }));
  // After the next paint, with which the request would otherwise compete.
  setTimeout(flush);
  return parcel;
}

/** Sends what waits, one at a time and in order. Sending a batch twice is harmless, so any failure can be retried. */
export async function flush(): Promise<void> {
  const [parcel] = useOutbox.getState().waiting;
  if (sending || !parcel) return;
  sending = true;
  clearTimeout(retry);
  const { requests, seen, batch } = parcel;
  const json = { requests, seen, batch, client: CLIENT, by: currentUser() };
  const passed = await ask(api.decisions.$post({ json })).then(
    (receipt) => acknowledge(parcel, receipt),
    (error: RequestError) => (PASSING.includes(error.code) ? stall(error) : refuse({ parcel, error })),
  );
  sending = false;
  if (passed) await (useOutbox.getState().waiting.length > 0 ? flush() : sync());
}

function acknowledge(parcel: DecisionBatch, receipt: Receipt[]): true {
  useOutbox.setState(({ waiting, saved }) => ({
    waiting: waiting.slice(1),
    saved: [...saved, { ...parcel, revision: receipt.at(-1)?.number ?? 0 }],
    stalled: undefined,
    receipt,
  }));
  return true;
}

function stall({ message }: RequestError): false {
  useOutbox.setState({ stalled: message });
  retry = window.setTimeout(flush, RETRY_MS);
  return false;
}

/** An undo that was meant for it goes too, or it would take back the decision before. */
function refuse(refusal: Refused): true {
  const { parcel, error } = refusal;
  // One undo too many loses nothing, and needs no alert.
  if (isUndo(parcel) && error.code === "not-found") {
    return acknowledge(parcel, [{ number: 0, summary: "There is nothing left to undo.", subjects: [] }]);
  }
  useOutbox.setState(({ waiting, refused }) => ({
    waiting: waiting.slice(1).filter(({ undoes }) => undoes !== parcel.batch),
    // Each further undo meets the same obstacle, and one alert says it.
    refused: [...refused.filter((old) => !(isUndo(parcel) && isUndo(old.parcel))), refusal],
    stalled: undefined,
    receipt: undefined,
  }));
  return true;
}

export const dismiss = (refusal: Refused): void =>
  useOutbox.setState(({ refused }) => ({ refused: refused.filter((other) => other !== refusal) }));

export function warnBeforeLosing(): void {
  addEventListener("beforeunload", (event) => {
    const { waiting, refused } = useOutbox.getState();
    if (waiting.length + refused.length > 0) event.preventDefault();
  });
}

useLive.subscribe(({ queue }) => {
  const { saved } = useOutbox.getState();
  const unseen = saved.filter(({ revision }) => revision > (queue?.revision ?? 0));
  if (unseen.length < saved.length) useOutbox.setState({ saved: unseen });
});
