import { create } from "zustand";
import type { Row } from "../../src/server/api.js";
import { CLIENT } from "../connection/client-id.js";
import { candidatesOf, onRefusal, post } from "./outbox.js";
import { catchUp, markSeen, rowIn, select, useQueueView } from "./queue-view.js";

/** The way back from one thing that this tab did. */
interface Step {
  label: string;
  /** It names its batch, so that nothing else can be taken back in its place. */
  request: { kind: "undo" | "redo"; batch: string };
  /** The candidate that was on screen, and the rows as they were. */
  selected?: string;
  rows?: Row[];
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
  const back = send({ label: `${from === "undo" ? "Undo" : "Redo"} “${label}”`, requests: [request], restores: rows });
  useUndo.setState({ [from]: stacks[from].slice(0, -1), [to]: [...stacks[to], { ...back, label }] });
  if (selected) select(selected);
  else markSeen();
}

export const undo = (): void => move("undo", "redo");
export const redo = (): void => move("redo", "undo");

onRefusal(({ batch: { id } }) => {
  const stands = ({ request }: Step): boolean => request.batch !== id;
  useUndo.setState(({ undo, redo }) => ({ undo: undo.filter(stands), redo: redo.filter(stands) }));
});
