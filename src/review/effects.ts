import { blankName } from "../domain/blanks.js";
import type { Proposal, Status } from "../domain/candidate.js";
import { unique } from "../domain/collections.js";
import type { Decision, NewCandidate } from "../domain/decision.js";
import { type Candidate, undecided } from "./candidate.js";
import { olderFirst } from "./ids.js";
import type { Review } from "./review.js";

/**
 * What each kind of decision does. Stored projects are replayed through this, so its results must not change.
 * A review may hold only some of a project's controls; a decision on a candidate of another has no effect on it.
 */
export function applyDecision(review: Review, decision: Decision): void {
  switch (decision.kind) {
    case "undo":
      return;
    case "parameter":
      review.parameters = { ...review.parameters, [blankName(decision.name)]: decision.value };
      return;
    case "applicable":
    case "not-applicable":
      review.rulings.set(decision.control, decision);
      return;
    case "add": {
      const { candidate: id, control, text, verification, requirement, grounds } = decision;
      const added = bringIn(review, { id, control, text, lead: null, statements: [], origin: "analyst", verdicts: [] });
      Object.assign(added, { verification, requirement, grounds, worded: true });
      setStatus(review, added, "accepted", decision);
      return;
    }
    default: {
      const candidate = review.find(decision.candidate);
      if (candidate) applyTo(candidate, review, decision);
    }
  }
}

function applyTo(candidate: Candidate, review: Review, decision: Extract<Decision, { seenText?: string }>): void {
  switch (decision.kind) {
    case "accept":
      reword(candidate, review, decision);
      Object.assign(candidate, { requirement: decision.requirement, grounds: decision.grounds, worded: true });
      setStatus(review, candidate, "accepted", decision);
      break;
    case "reject":
      setStatus(review, candidate, "rejected", decision);
      // What was dismissed only because this said the same must be read after all.
      for (const duplicate of duplicatesOf(candidate, review)) setStatus(review, duplicate, "open", decision);
      break;
    case "defer":
      setStatus(review, candidate, "deferred", decision);
      break;
    case "reopen":
      setStatus(review, candidate, "open", decision);
      break;
    case "duplicate-of": {
      setStatus(review, candidate, "duplicate", decision);
      const original = review.find(decision.other);
      if (!original) break;
      candidate.duplicates.push({ id: candidate.id, control: candidate.control, controlText: decision.controlText });
      handOverDuplicates(review, candidate, original);
      break;
    }
    case "edit":
      reword(candidate, review, decision);
      candidate.title = decision.title ?? candidate.title;
      candidate.verification = decision.verification ?? candidate.verification;
      break;
    case "merge": {
      const other = review.find(decision.other);
      if (other) merge(review, [candidate, other]);
      break;
    }
    case "split":
      candidate.statements = candidate.statements.filter((id) => !decision.part.statements.includes(id));
      followLead(candidate, decision);
      branch(review, candidate, decision.part);
      break;
    case "lead":
      candidate.lead = decision.statement;
      followLead(candidate, decision);
      break;
    case "set": {
      const {
        priority = candidate.priority,
        owner = candidate.owner,
        implementation = candidate.implementation,
      } = decision;
      Object.assign(candidate, { priority, owner, implementation });
      break;
    }
    case "note":
      candidate.notes.push({ text: decision.text, by: decision.by, at: decision.at });
      break;
    case "confirm":
      candidate.grounds = decision.grounds;
      break;
  }
}

const duplicatesOf = ({ duplicates }: Candidate, review: Review): Candidate[] =>
  duplicates.flatMap(({ id }) => review.find(id) ?? []);

function setStatus(review: Review, candidate: Candidate, status: Status, decided: Candidate["decided"] & object): void {
  const original = review.find(candidate.duplicateOf ?? "");
  if (original) original.duplicates = original.duplicates.filter(({ id }) => id !== candidate.id);
  const { by, at, reason, hallucination } = decided;
  candidate.status = status;
  candidate.duplicateOf = undefined;
  candidate.decided = status === "open" ? undefined : { by, at, reason, hallucination };
}

function handOverDuplicates(review: Review, from: Candidate, to: Candidate): void {
  for (const duplicate of duplicatesOf(from, review)) duplicate.duplicateOf = to.id;
  to.duplicates.push(...from.duplicates.splice(0));
}

function reword(
  candidate: Candidate,
  review: Review,
  { text, variants }: { text?: string; variants: NewCandidate[] },
): void {
  if (text !== undefined) Object.assign(candidate, { text, worded: true });
  for (const variant of variants) {
    branch(review, candidate, variant).variantOf = candidate.id;
    candidate.spunOff.push(...variant.statements);
  }
}

function followLead(candidate: Candidate, { text }: { text?: string }): void {
  if (text !== undefined) Object.assign(candidate, { text, proposedText: text });
}

const branch = (review: Review, { control, origin }: Candidate, offshoot: NewCandidate): Candidate =>
  bringIn(review, { ...offshoot, control, origin: origin === "model" ? origin : "text", verdicts: [] });

/** Statements that joined the candidate after the decision made it are stored as a proposal under the same id. */
function bringIn(review: Review, proposal: Proposal): Candidate {
  const joined = review.candidates.get(proposal.id)?.statements ?? [];
  const candidate = undecided({ ...proposal, statements: unique([...proposal.statements, ...joined]) });
  review.candidates.set(candidate.id, candidate);
  return candidate;
}

const STANDING: Record<Status, number> = { accepted: 0, open: 1, deferred: 1, rejected: 2, duplicate: 2 };

/** The older id survives, with the wording and status of whichever stands better: merging never discards either's claim. */
function merge(review: Review, pair: [Candidate, Candidate]): void {
  const [older, younger] = pair.sort(olderFirst) as typeof pair;
  const gap = STANDING[younger.status] - STANDING[older.status] || Number(!!older.worded) - Number(!!younger.worded);
  const [kept, other] = gap < 0 ? [younger, older] : [older, younger];
  const merged: Candidate = {
    ...kept,
    id: older.id,
    statements: unique([...kept.statements, ...other.statements]),
    priority: kept.priority ?? other.priority,
    owner: kept.owner ?? other.owner,
    implementation: kept.implementation ?? other.implementation,
    reference: kept.reference ?? other.reference,
    variantOf: other.variantOf && kept.variantOf,
    notes: [...older.notes, ...younger.notes],
    spunOff: [...older.spunOff, ...younger.spunOff],
    duplicates: [],
  };
  for (const part of pair) handOverDuplicates(review, part, merged);
  review.candidates.delete(younger.id);
  review.candidates.set(older.id, merged);
  review.aliases.set(younger.id, older.id);
}
