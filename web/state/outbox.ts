import { create } from "zustand";
import { unique } from "../../src/domain/collections.js";
import type { DecisionRequest, Receipt, Row } from "../../src/server/api.js";
import { api, ask, type Failure } from "../connection/api.js";
import { CLIENT } from "../connection/client-id.js";
import { sync, useLive } from "./live.js";
import { currentUser } from "./user.js";

/** Decisions that are made together, saved together and undone together. */
export interface DecisionBatch {
  id: string;
  /** Such as "Accept AC-2#3". */
  label: string;
  requests: DecisionRequest[];
  /** The revision that the analyst had seen. */
  seen?: number;
  by: string;
  client: string;
  /** For an undo or a redo, the rows as it is expected to leave them. */
  restores?: Row[];
}

export interface Refused {
  batch: DecisionBatch;
  error: Failure;
}

export interface Outbox {
  /** Not acknowledged yet, oldest first. */
  waiting: DecisionBatch[];
  /** Acknowledged, but not in the queue that this tab has. */
  saved: (DecisionBatch & { revision: number })[];
  /** Those that the server will not take as they are. */
  refused: Refused[];
  /** Why the first that waits could not be saved. */
  stalled?: Failure;
  /** What the last save did. */
  receipt?: { batch: DecisionBatch; decisions: Receipt[] };
}

export const useOutbox = create<Outbox>(() => ({ waiting: [], saved: [], refused: [] }));

/** Those that the queue in this tab does not show yet, oldest first. */
export function pendingBatches(): DecisionBatch[] {
  const { saved, waiting } = useOutbox.getState();
  return [...saved, ...waiting];
}

export const isUndoOrRedo = ({ requests: [first] }: DecisionBatch): boolean =>
  first?.kind === "undo" || first?.kind === "redo";

const reverses = ({ requests }: DecisionBatch, id: string): boolean =>
  requests.some((request) => "batch" in request && request.batch === id);

export const candidatesOf = (requests: DecisionRequest[]): string[] =>
  unique(requests.flatMap((request) => ("candidate" in request ? request.candidate : [])));

export function onRefusal(listener: (refusal: Refused) => void): void {
  useOutbox.subscribe(({ refused }, before) => {
    for (const refusal of refused) if (!before.refused.includes(refusal)) listener(refusal);
  });
}

const RETRY_MS = 5000;
const TEMPORARY: Failure["code"][] = ["unreachable", "signed-out", "rate-limit", "failed"];

let sending = false;
let retry: number | undefined;

/** Queues the decisions and returns at once. The screen moves on, and shows it if the save fails. */
export function post(contents: Omit<DecisionBatch, "id" | "by" | "client">): DecisionBatch {
  const batch = { ...contents, id: crypto.randomUUID(), by: currentUser(), client: CLIENT };
  useOutbox.setState(({ waiting }) => ({ waiting: [...waiting, batch] }));
  // After the next paint, with which the request would otherwise compete.
  setTimeout(flush);
  return batch;
}

/** Sends what waits, one at a time and in order. Sending a batch twice is harmless, so any failure can be retried. */
export async function flush(): Promise<void> {
  const [batch] = useOutbox.getState().waiting;
  if (sending || !batch) return;
  sending = true;
  clearTimeout(retry);
  const { id, requests, seen, by, client } = batch;
  const answered = await ask(api.decisions.$post({ json: { batch: id, requests, seen, by, client } })).then(
    (decisions) => acknowledge(batch, decisions),
    ({ message, code, fields }: Failure) =>
      (TEMPORARY.includes(code) ? stall : refuse)({ batch, error: { message, code, fields } }),
  );
  sending = false;
  if (answered) await (useOutbox.getState().waiting.length > 0 ? flush() : sync());
}

function acknowledge(batch: DecisionBatch, decisions: Receipt[]): true {
  const revision = decisions.at(-1)?.number ?? 0;
  const shown = revision <= (useLive.getState().queue?.revision ?? 0);
  useOutbox.setState(({ waiting, saved }) => ({
    waiting: waiting.filter((other) => other !== batch),
    saved: shown ? saved : [...saved, { ...batch, revision }],
    stalled: undefined,
    receipt: { batch, decisions },
  }));
  return true;
}

function stall({ error }: Refused): false {
  useOutbox.setState({ stalled: error });
  retry = window.setTimeout(flush, RETRY_MS);
  return false;
}

/** An undo that waits behind it goes too, as it has nothing left to take back. */
function refuse(refusal: Refused): true {
  const { batch } = refusal;
  useOutbox.setState(({ waiting, refused }) => ({
    waiting: waiting.filter((other) => other !== batch && !reverses(other, batch.id)),
    refused: [...refused, refusal],
    stalled: undefined,
    receipt: undefined,
  }));
  return true;
}

export const dismiss = (refusal: Refused): void =>
  useOutbox.setState(({ refused }) => ({ refused: refused.filter((other) => other !== refusal) }));

useLive.subscribe(({ queue }) => {
  const { saved } = useOutbox.getState();
  const unseen = saved.filter(({ revision }) => revision > (queue?.revision ?? 0));
  if (unseen.length < saved.length) useOutbox.setState({ saved: unseen });
});
