// Whatever the server has not taken is also in the browser's storage, so that it outlives a reload or a closed tab.
// Each batch has a key of its own, so tabs never overwrite one another.
import type { Failure } from "../connection/api.js";
import { projectKey } from "../connection/token.js";
import { type DecisionBatch, flush, type Outbox, useOutbox } from "./outbox.js";

interface Unsent {
  batch: DecisionBatch;
  error?: Failure;
}

const keyOf = (id: string): string => projectKey(`unsent ${id}`);

const unsentIn = ({ waiting, refused }: Outbox): Map<string, Unsent> =>
  new Map([...waiting.map((batch) => ({ batch })), ...refused].map((unsent) => [keyOf(unsent.batch.id), unsent]));

let lastOrder = 0;

function store(key: string, { batch: { restores, ...batch }, error }: Unsent): void {
  lastOrder = Math.max(lastOrder + 1, Date.now());
  try {
    localStorage.setItem(key, JSON.stringify({ batch, error, order: lastOrder }));
  } catch {
    // The storage is full. This tab still holds the batch, and warns before it is closed.
  }
}

/** Takes over what any tab left unsent. If that tab is still open both send it, and the server saves it once. */
export function keepUnsentDecisions(): void {
  const left = Object.keys(localStorage)
    .filter((key) => key.startsWith(keyOf("")))
    .map((key): Unsent & { order: number } => JSON.parse(localStorage.getItem(key) as string))
    .sort((a, b) => a.order - b.order);
  useOutbox.setState({
    waiting: left.flatMap(({ batch, error }) => (error ? [] : batch)),
    refused: left.flatMap(({ batch, error }) => (error ? { batch, error } : [])),
  });
  void flush();

  useOutbox.subscribe((outbox, before) => {
    const [now, then] = [unsentIn(outbox), unsentIn(before)];
    for (const [key, unsent] of now) if (!then.has(key) || then.get(key)?.error !== unsent.error) store(key, unsent);
    for (const key of then.keys()) if (!now.has(key)) localStorage.removeItem(key);
  });
  addEventListener("beforeunload", (event) => unsentIn(useOutbox.getState()).size > 0 && event.preventDefault());
}
