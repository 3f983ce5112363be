import type { DecisionRequest, HistoryEntry, Row } from "../../src/server/api.js";
import { catchUp, lookAgain, nextAfter, revisionNow, rowIn, select, useDesk } from "./desk.js";
import { sync } from "./live.js";
import { candidatesOf, dismiss, onRefusal, post, type Refused, useOutbox } from "./outbox.js";

type WithoutCandidate<Request> = Request extends { candidate: string } ? Omit<Request, "candidate"> : never;

/** A decision, but for the candidate that it is made on. */
export type Ruling = WithoutCandidate<DecisionRequest>;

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

const SETTLING: Ruling["kind"][] = ["accept", "reject", "defer", "duplicate-of", "confirm"];

export function selectedSubject(): Subject {
  const { selected, sight, rows } = useDesk.getState();
  const ids = selected && rowIn(rows, selected) ? [selected] : [];
  return { ids, seen: sight.revision, seenText: sight.text, bulk: false };
}

/** The marked candidates or, if there are none, the one on screen. */
export function markedSubject(): Subject {
  const { marked } = useDesk.getState();
  if (marked.size === 0) return selectedSubject();
  return { ids: [...marked.keys()], seen: [...marked.values()].reduce((a, b) => Math.min(a, b)), bulk: true };
}

function record(requests: DecisionRequest[], seen: number): void {
  const { rows, selected } = useDesk.getState();
  const before = candidatesOf(requests).flatMap((id) => rowIn(rows, id) ?? []);
  made.push({ batch: post({ requests, seen }).batch, selected, before });
}

/** Makes the rulings on each candidate, and moves on if they settle the one on screen. */
export function ruleEach({ ids, seen, seenText, bulk }: Subject, rulingsOn: (id: string) => Ruling[]): void {
  catchUp();
  const requests = ids.flatMap((candidate) =>
    rulingsOn(candidate).map((ruling, index) => ({
      ...ruling,
      candidate,
      seenText: index === 0 ? seenText : undefined,
    })),
  );
  if (requests.length === 0) return;
  const { selected } = useDesk.getState();
  const settled = requests.some(({ candidate, kind }) => candidate === selected && SETTLING.includes(kind));
  const next = settled ? nextAfter(new Set(ids)) : selected;
  record(requests, seen);
  if (bulk) useDesk.setState({ marked: new Map() });
  select(next);
}

export const rule = (subject: Subject, ...rulings: Ruling[]): void => ruleEach(subject, () => rulings);

/** For decisions on a control or a parameter, and others that are made away from the queue. */
export function decide(requests: DecisionRequest[], seen = revisionNow()): void {
  record(requests, seen);
  lookAgain();
}

/** The server knows this tab's decisions from before a reload, which `made` does not. */
export function undo(): void {
  const last = made.findLast(({ undone }) => !undone);
  if (last) last.undone = true;
  const { batch } = post({ requests: [{ kind: "undo" }], undoes: last?.batch, restores: last?.before });
  guess = { batch, selected: last?.selected ?? useDesk.getState().selected };
  select(guess.selected);
}

/** Undoes one decision, whoever made it. */
export function takeBack({ number, batch }: HistoryEntry): void {
  made = made.filter((own) => own.batch !== batch);
  post({ requests: [{ kind: "undo", decision: number }] });
  lookAgain();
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
  const { rows, selected } = useDesk.getState();
  const undone = receipt.flatMap(({ subjects }) => subjects);
  const shown = undone.find((id) => rowIn(rows, id));
  if (shown && selected === guess.selected && !undone.includes(selected ?? "")) select(shown);
});
