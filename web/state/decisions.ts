import type { DecisionRequest, HistoryEntry, Row } from "../../src/server/api.js";
import { catchUp, lookAgain, mark, nextAfter, revisionNow, rowIn, select, useDesk } from "./desk.js";
import { sync } from "./live.js";
import { candidatesOf, dismiss, onRefusal, post, type Refused } from "./outbox.js";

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
  post({ requests: [{ kind: "undo" }], undoes: last?.batch, restores: last?.before });
  select(last?.selected ?? useDesk.getState().selected);
}

/** Undoes one decision, whoever made it. */
export function takeBack({ number, batch }: HistoryEntry): void {
  made = made.filter((own) => own.batch !== batch);
  post({ requests: [{ kind: "undo", decision: number }] });
  lookAgain();
}

/** Sends a refused decision again, once the analyst has been told what it overrules. */
export async function insist(refusal: Refused): Promise<void> {
  dismiss(refusal);
  mark(candidatesOf(refusal.parcel.requests), false);
  await sync();
  decide(
    refusal.parcel.requests.map((request) => ("candidate" in request ? { ...request, seenText: undefined } : request)),
  );
}

onRefusal(({ parcel }) => {
  made = made.filter(({ batch }) => batch !== parcel.batch);
  const standing = made.find(({ batch }) => batch === parcel.undoes);
  if (standing) standing.undone = false;
});
