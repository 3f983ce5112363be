import { create } from "zustand";
import type { Row } from "../../src/server/api.js";
import { CLIENT } from "../connection/client-id.js";
import { candidatesOf, dismiss, onRefusal, post, useOutbox } from "./outbox.js";
import { catchUp, markSeen, rowIn, select, useQueueView } from "./queue-view.js";

/** How to undo one action of this tab. */
interface Step {
  label: string;
  /** It names its batch, so that nothing else can be taken back in its place. */
  request: { kind: "undo" | "redo"; batch: string };
  /** The candidate that was on screen, and the rows as they were. */
  selected?: string;
  rows?: Row[];
  /** The step on the other stack that this one came from. */
  origin?: Step;
  /** The batch in which the server refused this step. */
  refusedIn?: string;
}

type Stacks = Record<"undo" | "redo", Step[]>;

const STORED = `undo ${CLIENT}`;

/** The latest step is last. */
export const useUndo = create<Stacks>(() => ({
  undo: [],
  redo: [],
  ...JSON.parse(sessionStorage.getItem(STORED) ?? "{}"),
}));

addEventListener("pagehide", () =>
  sessionStorage.setItem(
    STORED,
    JSON.stringify(useUndo.getState(), (key, value) => (key === "rows" ? undefined : value)),
  ),
);

function send(contents: Parameters<typeof post>[0]): Step {
  catchUp();
  const { rows, selected } = useQueueView.getState();
  const touched = contents.restores?.map(({ id }) => id) ?? candidatesOf(contents.requests);
  const batch = post(contents);
  const before = touched.flatMap((id) => rowIn(rows, id) ?? []);
  const kind = batch.requests[0]?.kind === "undo" ? "redo" : "undo";
  return { label: batch.label, request: { kind, batch: batch.id }, selected, rows: before };
}

/** Sends a batch, as the next thing to undo. Returns its id. */
export function perform(contents: Parameters<typeof post>[0]): string {
  const step = send(contents);
  useUndo.setState(({ undo }) => ({ undo: [...undo, step], redo: [] }));
  return step.request.batch;
}

function move(from: keyof Stacks, to: keyof Stacks): void {
  const stacks = useUndo.getState();
  const step = stacks[from].at(-1);
  if (!step) return;
  const { label, request, rows, selected } = step;
  const refusal = useOutbox.getState().refused.find(({ batch }) => batch.id === step.refusedIn);
  if (refusal) dismiss(refusal);
  const wasDeferred = rowIn(useQueueView.getState().rows, selected)?.status === "deferred";
  const back = send({ label: `${from === "undo" ? "Undo" : "Redo"} “${label}”`, requests: [request], restores: rows });
  const origin = { label, request, rows, selected };
  useUndo.setState({ [from]: stacks[from].slice(0, -1), [to]: [...stacks[to], { ...back, label, origin }] });
  // The list still has it at the end, among the deferred.
  if (selected) select(selected, { inPlace: wasDeferred });
  else markSeen();
}

export const undo = (): void => move("undo", "redo");
export const redo = (): void => move("redo", "undo");

// A refused undo stays next while its alert is shown. Whoever presses the key again means the same decision, and not
// the one before it.
onRefusal(({ batch: { id } }) => {
  const after = (own: Step[], other: Step[]): Step[] => {
    const origin = other.find(({ request }) => request.batch === id)?.origin;
    return [...own.filter(({ request }) => request.batch !== id), ...(origin ? [{ ...origin, refusedIn: id }] : [])];
  };
  useUndo.setState(({ undo, redo }) => ({ undo: after(undo, redo), redo: after(redo, undo) }));
});

useOutbox.subscribe(({ refused }, before) => {
  if (refused.length >= before.refused.length) return;
  const stands = ({ refusedIn }: Step): boolean => !refusedIn || refused.some(({ batch }) => batch.id === refusedIn);
  useUndo.setState(({ undo, redo }) => ({ undo: undo.filter(stands), redo: redo.filter(stands) }));
});
