import type { DecisionRequest, HistoryEntry, Row } from "../../src/server/api.js";
import { sync } from "./live.js";
import { candidatesOf, dismiss, onRefusal, post, type Refused, useOutbox } from "./outbox.js";
import { catchUp, markSeen, nextAfter, revisionNow, rowIn, select, useQueueView } from "./queue-view.js";

type WithoutCandidate<Request> = Request extends { candidate: string } ? Omit<Request, "candidate"> : never;

/** A decision, but for the candidate that it is made on. */
export type CandidateDecision = WithoutCandidate<DecisionRequest>;

/** The candidates that a command acts on, as the analyst saw them. */
export interface Subject {
  ids: string[];
  seen: number;
  seenText?: string;
  bulk: boolean;
}

interface Made {
  batch: string;
  /** The candidate that was on screen. */
  selected: string | undefined;
  before: Row[];
  undone?: boolean;
}

/** This tab's batches, oldest first. */
let made: Made[] = [];

/** The last undo, and the candidate that it put on screen. */
let guess: Pick<Made, "batch" | "selected"> | undefined;

const SETTLING: CandidateDecision["kind"][] = ["accept", "reject", "defer", "duplicate-of", "confirm"];

export function selectedSubject(): Subject {
  const { selected, seen, rows } = useQueueView.getState();
  const ids = selected && rowIn(rows, selected) ? [selected] : [];
  return { ids, seen: seen.revision, seenText: seen.text, bulk: false };
}

/** The marked candidates or, if there are none, the one on screen. */
export function markedSubject(): Subject {
  const { marked } = useQueueView.getState();
  if (marked.size === 0) return selectedSubject();
  return { ids: [...marked.keys()], seen: [...marked.values()].reduce((a, b) => Math.min(a, b)), bulk: true };
}

function record(requests: DecisionRequest[], seen: number): void {
  const { rows, selected } = useQueueView.getState();
  const before = candidatesOf(requests).flatMap((id) => rowIn(rows, id) ?? []);
  made.push({ batch: post({ requests, seen }).batch, selected, before });
}

/** Makes the decisions on each candidate, and moves on if they settle the one on screen. */
export function decideEach(
  { ids, seen, seenText, bulk }: Subject,
  decisionsOn: (id: string) => CandidateDecision[],
): void {
  catchUp();
  const requests = ids.flatMap((candidate) =>
    decisionsOn(candidate).map((ruling, index) => ({
      ...ruling,
      candidate,
      seenText: index === 0 ? seenText : undefined,
    })),
  );
  if (requests.length === 0) return;
  const { selected } = useQueueView.getState();
  const settled = requests.some(({ candidate, kind }) => candidate === selected && SETTLING.includes(kind));
  const next = settled ? nextAfter(new Set(ids)) : selected;
  record(requests, seen);
  if (bulk) useQueueView.setState({ marked: new Map() });
  select(next);
}

export const decideOn = (subject: Subject, ...decisions: CandidateDecision[]): void =>
  decideEach(subject, () => decisions);

/** For decisions on a control or a parameter, and others that are made away from the queue. */
export function decide(requests: DecisionRequest[], seen = revisionNow()): void {
  record(requests, seen);
  markSeen();
}

/** The server knows this tab's decisions from before a reload, which `made` does not. */
export function undo(): void {
  const last = made.findLast(({ undone }) => !undone);
  if (last) last.undone = true;
  const { batch } = post({ requests: [{ kind: "undo" }], undoes: last?.batch, restores: last?.before });
  guess = { batch, selected: last?.selected ?? useQueueView.getState().selected };
  select(guess.selected);
}

/** Undoes one decision, whoever made it. */
export function takeBack({ number, batch }: HistoryEntry): void {
  made = made.filter((own) => own.batch !== batch);
  post({ requests: [{ kind: "undo", decision: number }] });
  markSeen();
}

/** For each refusal, the revision at which the analyst was told of it. */
const told = new WeakMap<Refused, Promise<number>>();

/** Sends a refused decision again. It overrules what its alert named, and nothing that came later. */
export async function insist(refusal: Refused): Promise<void> {
  dismiss(refusal);
  const requests = refusal.parcel.requests.map((request) =>
    "candidate" in request ? { ...request, seenText: undefined } : request,
  );
  decide(requests, await told.get(refusal));
}

onRefusal((refusal) => {
  const { parcel } = refusal;
  told.set(refusal, sync().then(revisionNow));
  made = made.filter(({ batch }) => batch !== parcel.batch);
  const standing = made.find(({ batch }) => batch === parcel.undoes);
  if (standing) standing.undone = false;
});

// `undo` can only guess what the server will take back. If it guessed wrong, and the analyst has not moved on, show it.
useOutbox.subscribe(({ waiting, receipt = [] }, before) => {
  const [sent] = before.waiting;
  if (receipt === before.receipt || waiting.length > 0 || !sent || sent.batch !== guess?.batch) return;
  const { rows, selected } = useQueueView.getState();
  const undone = receipt.flatMap(({ subjects }) => subjects);
  const shown = undone.find((id) => rowIn(rows, id));
  if (shown && selected === guess.selected && !undone.includes(selected ?? "")) select(shown);
});
