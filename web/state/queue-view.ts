import { create } from "zustand";
import { SECTIONS } from "../../src/domain/sections.js";
import type { Row, Section } from "../../src/server/api.js";
import { type Counts, countRows } from "./counts.js";
import { type Filters, isUnread, openingFilters } from "./filters.js";
import { type Arrangement, type Layout, layOut } from "./layout.js";
import { useLive } from "./live.js";
import { mayReword, withOptimisticUpdates } from "./optimistic-update.js";
import { onRefusal, unsettled, useOutbox } from "./outbox.js";

/** What the analyst had before them. A decision is refused if another has changed the candidate since. */
interface Seen {
  revision: number;
  text?: string;
}

interface QueueView extends Arrangement, Layout, Counts {
  /** Best first, with this tab's unsaved decisions applied. */
  rows: Row[];
  /** Taken when the selected candidate came on screen. */
  seen: Seen;
  /** For a bulk action: the revision at which each was marked. */
  marked: Map<string, number>;
}

/** The queue as it lies before the analyst. */
export const useQueueView = create<QueueView>(() => ({
  ...countRows([]),
  ...{ rows: [], cursor: -1, lines: [], shown: [], folded: 0, reach: { toRead: 0, controls: 0, votes: 1 } },
  ...{ filters: openingFilters(0), selected: undefined, held: new Map(), seen: { revision: 0 }, marked: new Map() },
}));

const placeOf = (id: string | null | undefined): number => useLive.getState().queue?.places.get(id ?? "") ?? -1;

export const rowIn = (rows: Row[], id: string | null | undefined): Row | undefined => rows[placeOf(id)];
export const rankOf = ({ id }: Row): number => placeOf(id) + 1;
export const scoreOf = ({ id }: Row): number => useLive.getState().queue?.scores[placeOf(id)] ?? 0;
export const selectedRow = ({ rows, selected }: QueueView = useQueueView.getState()): Row | undefined =>
  rowIn(rows, selected);
export const revisionNow = (): number => useLive.getState().queue?.revision ?? 0;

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
  const rows = withOptimisticUpdates(queue?.rows ?? [], unsettled());
  const sections = Object.keys(SECTIONS) as Section[];
  const material = {
    rows,
    sections,
    scoreOf,
    controls: queue?.controls ?? [],
    rowNamed: (id: string) => rowIn(rows, id),
  };
  useQueueView.setState({
    ...changes,
    rows,
    ...countRows(rows),
    ...layOut(material, { ...useQueueView.getState(), ...changes }),
  });
}

const isBeingDeferred = (id: string): boolean =>
  unsettled().some(({ requests }) => requests.some((request) => request.kind === "defer" && request.candidate === id));

function seenNow(id: string | undefined): Seen {
  const text = id && !mayReword(unsettled(), id) ? rowIn(useQueueView.getState().rows, id)?.text : undefined;
  return { revision: revisionNow(), text };
}

/** Puts a candidate on screen. One that the list does not show takes the place of the one that was selected. */
export function select(id: string | undefined): void {
  catchUp();
  const { shown, selected } = useQueueView.getState();
  const indexOf = (wanted: string | undefined): number => shown.findIndex(({ row }) => row.id === wanted);
  const index = indexOf(id);
  const above = id === undefined ? [] : shown.slice(0, Math.max(0, index < 0 ? indexOf(selected) : index));
  const held = new Map(above.map(({ row, section }) => [row.id, section]));
  if (id) held.set(id, (shown[index] ?? shown[indexOf(selected)])?.section ?? "main");
  // One that has just been deferred goes to its own section.
  if (selected && selected !== id && isBeingDeferred(selected)) held.delete(selected);
  useQueueView.setState({ selected: id, held, seen: seenNow(id) });
  arrangeSoon();
}

/** Goes on to the candidate that took the selected one in. That is not what the analyst has read, so the seen stays. */
export function followInto(heir: string): void {
  const { seen } = useQueueView.getState();
  select(heir);
  useQueueView.setState({ seen });
}

/** After the analyst's own change to the candidate, or another's that they have been shown. */
export const markSeen = (): void => useQueueView.setState(({ selected }) => ({ seen: seenNow(selected) }));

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

/** Keeps the selected candidate, and each mark, if it is still in the list. */
export function filter(changes: Partial<Filters>): void {
  const { filters, selected } = useQueueView.getState();
  arrange({ filters: { ...filters, ...changes }, selected: undefined, held: new Map() });
  const { shown, filters: now, marked } = useQueueView.getState();
  const listed = new Set(shown.map(({ row }) => row.id));
  mark(
    [...marked.keys()].filter((id) => !listed.has(id)),
    false,
  );
  const kept = selected && listed.has(selected) ? selected : undefined;
  select(kept ?? nextAfter(new Set()) ?? (now.show === "all" ? shown[0]?.row.id : undefined));
}

export function mark(ids: string[], wanted: boolean): void {
  const marked = new Map(useQueueView.getState().marked);
  for (const id of ids) {
    if (wanted) marked.set(id, revisionNow());
    else marked.delete(id);
  }
  useQueueView.setState({ marked });
}

/** Whether the queue is on screen. Until it is, nothing is selected, so that it opens on the best that has come in. */
let attended = false;

export function attend(onScreen: boolean): void {
  attended = onScreen;
  if (!attended || !useLive.getState().queue) return;
  follow();
  markSeen();
}

function follow(): void {
  arrange({});
  const { selected, rows, marked } = useQueueView.getState();
  const gone = [...marked.keys()].filter((id) => !rowIn(rows, id));
  if (gone.length > 0) mark(gone, false);
  // A candidate that was merged away stays selected until its page has found where it leads.
  const first = attended && selected === undefined ? nextAfter(new Set()) : undefined;
  if (first) select(first);
}

useLive.subscribe(({ queue }, { queue: before }) => {
  if (queue === before) return;
  if (!before) useQueueView.setState({ filters: openingFilters(queue?.controls.length ?? 0), selected: undefined });
  follow();
});

onRefusal(follow);

// The analyst's own merge may bring the other's wording, which is no news once it is on screen.
useOutbox.subscribe(({ saved }, before) => {
  const arrived = before.saved.filter((parcel) => !saved.includes(parcel));
  if (arrived.some(({ requests }) => requests.some(({ kind }) => kind === "merge"))) queueMicrotask(markSeen);
});
