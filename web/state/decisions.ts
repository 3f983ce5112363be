import { plural } from "../../src/domain/wording.js";
import type { DecisionRequest } from "../../src/server/api.js";
import { clip, oneLine } from "../../src/text/plain-text.js";
import { label } from "../wording.js";
import { dismissedDrafts } from "./dismissed-drafts.js";
import { currentPage, showCandidate } from "./navigation.js";
import { candidatesOf, useOutbox } from "./outbox.js";
import { catchUp, mark, markSeen, nextAfter, rowIn, type Seen, select, useQueueView } from "./queue-view.js";
import { revisionShown } from "./shown.js";
import { perform } from "./undo.js";

type WithoutCandidate<Request> = Request extends { candidate: string } ? Omit<Request, "candidate"> : never;

/** A decision, but for the candidate that it is made on. */
export type CandidateDecision = WithoutCandidate<DecisionRequest>;

/** The candidates that a command acts on, as the analyst saw them. */
export interface Subject {
  ids: string[];
  seen: Map<string, Seen>;
  bulk: boolean;
}

export const nameOf = ({ ids, bulk }: Subject): string => (bulk ? plural(ids.length, "candidate") : (ids[0] ?? ""));

export function selectedSubject(): Subject {
  const { selected, seen, rows } = useQueueView.getState();
  const ids = selected && rowIn(rows, selected) ? [selected] : [];
  return { ids, seen: new Map(ids.map((id) => [id, seen])), bulk: false };
}

/** The marked candidates or, if there are none, the one on screen. */
export function markedSubject(): Subject {
  const { marked } = useQueueView.getState();
  return marked.size === 0 ? selectedSubject() : { ids: [...marked.keys()], seen: marked, bulk: true };
}

const VERBS: Partial<Record<DecisionRequest["kind"], string>> = {
  "duplicate-of": "Dismiss",
  lead: "Change the lead of",
  set: "Update",
  note: "Note on",
  add: "Write a requirement for",
  "not-applicable": "Exclude",
  applicable: "Include",
  parameter: "Change",
  "keep-wording": "Keep the wording of",
  evidence: "Add evidence to",
  "withdraw-evidence": "Withdraw evidence from",
  link: "Change what is linked to",
  element: "Save the element",
  join: "Join the elements",
  zone: "Rename the zone",
  flow: "Save the flow",
  threat: "Save the threat",
  "scope-note": "Save the note",
  "name-system": "Name the system",
};

const SUBJECT_FIELDS = ["name", "suggestion", "subject", "question", "part", "baseline", "requirement"];

const LABEL_LENGTH = 40;

/** What a decision is on, if not on a candidate. */
function subjectOf(request: DecisionRequest): string {
  if ("control" in request) return request.control || "no control";
  const [, subject = ""] =
    Object.entries(request).find(([field, value]) => value && SUBJECT_FIELDS.includes(field)) ?? [];
  return String(subject);
}

/** A requirement goes by its id. Any other candidate's id says little once it has left the screen, so its title follows. */
function candidateLabel(id: string | undefined): string | undefined {
  const row = rowIn(useQueueView.getState().rows, id);
  return row ? (row.requirement ?? `${id}: ${clip(oneLine(row.title || row.text), LABEL_LENGTH)}`) : id;
}

/** Such as "Retire REQ-007" and "Accept AC-2#3: Lock idle accounts". */
function labelOf(requests: DecisionRequest[]): string {
  const [first] = requests;
  if (!first) return "";
  const ids = candidatesOf(requests);
  const subject = "decision" in first ? `decision ${first.decision}` : (candidateLabel(ids[0]) ?? subjectOf(first));
  const verb = VERBS[first.kind] ?? label(first.kind);
  return `${verb} ${ids.length > 1 ? plural(ids.length, "candidate") : subject}`.trim();
}

const SETTLING: CandidateDecision["kind"][] = ["accept", "reject", "defer", "duplicate-of", "confirm"];

const TAKE_DISMISSED: CandidateDecision["kind"][] = ["accept", "reject", "duplicate-of"];

/** With more, their wordings would not fit in a request. The revision that was seen still guards them. */
const MOST_WORDINGS = 1000;

/** Makes the decisions on each candidate, and moves on if they settle the one on screen. */
export function decideEach({ ids, seen, bulk }: Subject, decisionsOn: (id: string) => CandidateDecision[]): void {
  catchUp();
  const requests = ids.flatMap((candidate) =>
    decisionsOn(candidate).map((decision, index) => ({
      ...decision,
      candidate,
      ...(!bulk && TAKE_DISMISSED.includes(decision.kind) && { dismissed: dismissedDrafts(candidate) }),
      seenText: index === 0 && ids.length <= MOST_WORDINGS ? seen.get(candidate)?.text : undefined,
    })),
  );
  if (requests.length === 0) return;
  const { selected } = useQueueView.getState();
  const settled = requests.filter(({ kind }) => SETTLING.includes(kind)).map(({ candidate }) => candidate);
  const next = selected && settled.includes(selected) ? nextAfter(new Set(ids)) : selected;
  const revision = ids.reduce((least, id) => Math.min(least, seen.get(id)?.revision ?? 0), Infinity);
  perform({ label: labelOf(requests), requests, seen: revision });
  mark(bulk ? ids : settled, false);
  select(next);
}

export const decideOn = (subject: Subject, ...decisions: CandidateDecision[]): void =>
  decideEach(subject, () => decisions);

/** For decisions on a control or a parameter, and others that are made away from the queue. Returns the batch's id. */
export function decide(requests: DecisionRequest[], seen = revisionShown()): string {
  const batch = perform({ label: labelOf(requests), requests, seen });
  markSeen(Math.min(seen, revisionShown()));
  return batch;
}

/** Adds a requirement, and shows it once the server has given it an id, unless the analyst has moved on by then. */
export function addAndShow(request: Extract<DecisionRequest, { kind: "add" }>): void {
  const batch = decide([request]);
  const place = (): string => `${currentPage()} ${useQueueView.getState().selected}`;
  const start = place();
  const stop = useOutbox.subscribe(({ receipt, waiting }) => {
    if (waiting.some(({ id }) => id === batch)) return;
    stop();
    const added = receipt?.batch.id === batch && receipt.decisions[0]?.subjects[0];
    if (added && place() === start) showCandidate(added);
  });
}
