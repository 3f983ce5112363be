import { create } from "zustand";
import { SECTIONS } from "../../src/domain/sections.js";
import { isUnread } from "../../src/review/candidate.js";
import type { Row, Section } from "../../src/server/api.js";
import { type Counts, countRows } from "./counts.js";
import { type Filters, openingFilters } from "./filters.js";
import { type Arrangement, type Layout, layOut } from "./layout.js";
import { useLive } from "./live.js";
import { mayReword, withOptimisticUpdates } from "./optimistic-update.js";
import { onRefusal, pendingBatches, useOutbox } from "./outbox.js";
import { queueRevision } from "./shown.js";

/** What the analyst had on screen. A decision is refused if another has changed the candidate since. */
export interface Seen {
  revision: number;
  text?: string;
}

interface QueueView extends Arrangement, Layout, Counts {
  /** Best first, with this tab's unsaved decisions applied. */
  rows: Row[];
  /** Taken when the selected candidate came on screen. */
  seen: Seen;
  /** For a bulk action, each as it was when it was marked. The list shows every one of them. */
  marked: Map<string, Seen>;
}

/** The queue as this tab shows it. */
export const useQueueView = create<QueueView>(() => ({
  ...countRows([]),
  ...{ rows: [], cursor: -1, lines: [], shown: [], folded: 0, reach: null },
  ...{ filters: openingFilters(0), selected: undefined, held: new Map(), seen: { revision: 0 }, marked: new Map() },
}));

const placeOf = (id: string | null | undefined): number => useLive.getState().queue?.places.get(id ?? "") ?? -1;

export const rowIn = (rows: Row[], id: string | null | undefined): Row | undefined => rows[placeOf(id)];
export const rankOf = ({ id }: Row): number => placeOf(id) + 1;
export const scoreOf = ({ id }: Row): number => useLive.getState().queue?.scores[placeOf(id)] ?? 0;
export const selectedRow = ({ rows, selected }: QueueView = useQueueView.getState()): Row | undefined =>
  rowIn(rows, selected);

let behind = false;

/** Laying out thousands of rows waits until the next candidate has been painted. */
function arrangeSoon(): void {
  behind = true;
  requestAnimationFrame(() => setTimeout(catchUp));
}

/** Call it before a command reads the list. */
export function catchUp(): void {
  if (behind) arrange({});
}

function arrange(changes: Partial<QueueView>): void {
  behind = false;
  const { queue } = useLive.getState();
  const rows = withOptimisticUpdates(queue?.rows ?? [], pendingBatches());
  const sections = Object.keys(SECTIONS) as Section[];
  const material = {
    rows,
    sections,
    scoreOf,
    controls: queue?.controls ?? [],
    rowNamed: (id: string) => rowIn(rows, id),
  };
  const view = { ...useQueueView.getState(), ...changes };
  const layout = layOut(material, view);
  useQueueView.setState({ ...changes, rows, ...countRows(rows), ...layout, marked: stillListed(view.marked, layout) });
}

/** A mark goes when its row leaves the list or is reworded, so that a bulk action touches only what is there to see. */
function stillListed(marked: QueueView["marked"], { shown }: Layout): QueueView["marked"] {
  if (marked.size === 0) return marked;
  const kept = shown.flatMap(({ row: { id, text } }): [string, Seen][] => {
    const seen = marked.get(id);
    return seen && (seen.text ?? text) === text ? [[id, seen]] : [];
  });
  return kept.length === marked.size ? marked : new Map(kept);
}

const isBeingDeferred = (id: string): boolean =>
  pendingBatches().some(({ requests }) =>
    requests.some((request) => request.kind === "defer" && request.candidate === id),
  );

function seenNow(id: string | undefined, revision = queueRevision()): Seen {
  const text = id && !mayReword(pendingBatches(), id) ? rowIn(useQueueView.getState().rows, id)?.text : undefined;
  return { revision, text };
}

/**
 * Puts a candidate on screen. With `inPlace`, or if the list does not show it, it takes the place of the one that was
 * selected.
 */
export function select(id: string | undefined, { inPlace = false } = {}): void {
  catchUp();
  const { shown, selected } = useQueueView.getState();
  const indexOf = (wanted: string | undefined): number => shown.findIndex(({ row }) => row.id === wanted);
  const index = inPlace ? -1 : indexOf(id);
  const above = id === undefined ? [] : shown.slice(0, Math.max(0, index < 0 ? indexOf(selected) : index));
  const held = new Map(above.map(({ row, section }) => [row.id, section]));
  if (id) held.set(id, (shown[index] ?? shown[indexOf(selected)])?.section ?? "main");
  // One that has just been deferred goes to its own section.
  if (selected && selected !== id && isBeingDeferred(selected)) held.delete(selected);
  useQueueView.setState({ selected: id, held, seen: seenNow(id) });
  arrangeSoon();
}

/** Goes on to the candidate that took the selected one in. `seen` is kept, or its wording could be accepted unread. */
export function followMerge(survivor: string): void {
  const { seen } = useQueueView.getState();
  select(survivor);
  useQueueView.setState({ seen });
}

/** After the analyst's own change to the candidate, or another's that they have been shown. */
export const markSeen = (revision = queueRevision()): void =>
  useQueueView.setState(({ selected, seen }) => ({ seen: seenNow(selected, Math.max(revision, seen.revision)) }));

export function step(by: number): void {
  const { shown, selected } = useQueueView.getState();
  const next = shown[shown.findIndex(({ row }) => row.id === selected) + by];
  if (next) select(next.row.id);
}

/** The row to go on to once these are decided: the next that needs reading, from the top again if need be. */
export function nextAfter(decided: Set<string>): string | undefined {
  const { shown, selected, filters } = useQueueView.getState();
  const at = shown.findIndex(({ row }) => row.id === selected);
  const amongDeferred = shown[at]?.row.status === "deferred";
  const reading = filters.show === "unread" || filters.show === "all";
  const wanted = (row: Row, index: number): boolean =>
    !decided.has(row.id) && (!reading || row.status === "open" || (amongDeferred && index > at && isUnread(row)));
  const next = shown.find(({ row }, index) => index > at && wanted(row, index));
  return (next ?? shown.find(({ row }, index) => wanted(row, index)))?.row.id;
}

/** Keeps the selected candidate if it is still in the list. */
export function filter(changes: Partial<Filters>): void {
  const { filters, selected } = useQueueView.getState();
  arrange({ filters: { ...filters, ...changes }, selected: undefined, held: new Map() });
  const { shown, filters: now } = useQueueView.getState();
  const kept = shown.some(({ row }) => row.id === selected) ? selected : undefined;
  select(kept ?? nextAfter(new Set()) ?? (now.show === "all" ? shown[0]?.row.id : undefined));
}

export function mark(ids: string[], wanted: boolean): void {
  const marked = new Map(useQueueView.getState().marked);
  for (const id of ids) {
    if (wanted) marked.set(id, seenNow(id));
    else marked.delete(id);
  }
  useQueueView.setState({ marked });
}

/** Whether the queue is on screen. Until it is, nothing is selected, so that it opens on the best that has come in. */
let onScreen = false;

export function setOnScreen(shown: boolean): void {
  onScreen = shown;
  if (!onScreen || !useLive.getState().queue) return;
  follow();
  markSeen();
}

function follow(): void {
  arrange({});
  const { selected } = useQueueView.getState();
  // A candidate that was merged away stays selected until its page has found where it leads.
  const first = onScreen && selected === undefined ? nextAfter(new Set()) : undefined;
  if (first) select(first);
}

useLive.subscribe(({ queue }, { queue: before }) => {
  if (before && queue !== before) follow();
});

onRefusal(follow);

// The analyst's own merge may bring the other's wording, which must not be reported as someone else's change.
useOutbox.subscribe(({ saved }, before) => {
  const arrived = before.saved.filter((batch) => !saved.includes(batch));
  if (arrived.some(({ requests }) => requests.some(({ kind }) => kind === "merge"))) queueMicrotask(() => markSeen());
});
