import { unique } from "../domain/collections.js";
import { digest } from "../domain/digest.js";
import { ReqfuseError } from "../domain/errors.js";
import type { Candidate } from "../review/candidate.js";
import { type Author, decide } from "../review/decide.js";
import type { Decision, DecisionRequest } from "../review/decision.js";
import { isRequirementId } from "../review/ids.js";
import { typedRejection } from "../review/rejection-kinds.js";
import { candidateNamed, type State } from "../review/state.js";
import { wordingOf } from "../review/wording.js";
import { commentsOf } from "./comments.js";
import { fingerprintOf, textDigest } from "./fingerprint.js";
import type { FilledRow } from "./read.js";

interface Reading {
  /** Who decided the rows that name nobody. */
  by: string;
  /** Who is recorded as deciding every row, whatever its Reviewer cell says. */
  signer?: Pick<Author, "by" | "actor">;
  at: string;
  /** Checks a request that was made from cells. */
  parse(request: DecisionRequest): DecisionRequest;
}

/**
 * Applies a filled-in worksheet to the state. Afterwards each row is in effect, or is listed with the reason why not.
 * A row never overwrites what someone else decided or reworded after the worksheet was exported.
 */
export function applyRows(state: State, rows: FilledRow[], { by, signer, at, parse }: Reading) {
  // Colleagues who give their names may send the same sheet again, and overrule their own earlier rows.
  const names = unique(rows.flatMap((row) => row.by ?? [])).sort();
  const client = `worksheet ${digest(names.length > 0 ? names : by, rows[0]?.revision)}`;
  const decisions: Decision[] = [];
  const leftOut: { row: number; reason: string }[] = [];
  const decidedIn = new Map<string, FilledRow>();
  // Duplicates go last, so that their originals are decided by then.
  for (const row of rows.toSorted((a, b) => Number(!!a.duplicateOf) - Number(!!b.duplicateOf))) {
    try {
      const isComment = isRequirementId(row.candidate) && !row.decision && !row.problem;
      const requests = (isComment ? commentsOf(state, row) : requestsOf(state, row, client)).map(parse);
      const earlier = row.decision && decidedIn.get(row.candidate);
      if (earlier && requests.length > 0)
        throw new ReqfuseError(`Row ${earlier.row} decides ${row.candidate} too. Keep one.`);
      if (row.decision) decidedIn.set(row.candidate, row);
      // A comment overwrites nothing, so nothing that was decided since stands in its way.
      const seen = isComment ? undefined : revisionSeen(state, row);
      const author = { by: row.by ?? by, at, client, batch: crypto.randomUUID(), seen };
      decisions.push(...decide(state, requests, { ...author, ...signer }));
    } catch (error) {
      if (!(error instanceof ReqfuseError)) throw error;
      leftOut.push({ row: row.row, reason: error.message });
    }
  }
  return { decisions, leftOut: leftOut.sort((a, b) => a.row - b.row) };
}

/**
 * A copy of the project that has diverged gives the same numbers to other decisions, so its sheet has seen none of
 * these.
 */
function revisionSeen({ review }: State, { revision, fingerprint }: FilledRow): number {
  const { lastDecision } = fingerprintOf({ text: "", lastDecision: review.numbered(revision)?.key });
  return !fingerprint || fingerprint.lastDecision === lastDecision ? revision : 0;
}

/** What it takes to bring the candidate to what the row says. Nothing, if the row is untouched or in effect already. */
function requestsOf(state: State, row: FilledRow, client: string): DecisionRequest[] {
  const { decision, reason, priority, owner, note, fingerprint } = row;
  if (row.problem) throw new ReqfuseError(row.problem);
  const returned = fingerprintOf(row);
  const reworded = row.text !== "" && returned.text !== fingerprint?.text;
  const assigned = (priority !== undefined || owner !== undefined) && returned.fields !== fingerprint?.fields;
  if (!decision && !reworded && !assigned && !note && !reason) return [];

  const current = candidateOf(state, row);
  const { id: candidate } = current;
  const requests = decision || reworded ? verdictOf(state, current, row, client) : [];
  const differs = (given: string | null | undefined, held: string | null = null) =>
    given !== undefined && given !== held;
  if (assigned && (differs(priority, current.priority) || differs(owner, current.owner)))
    requests.push({ kind: "set", candidate, priority, owner });
  // A reason with no decision to go with is kept as a note.
  for (const remark of [note, !decision && reason])
    if (remark && !current.notes.some(({ text }) => text === remark))
      requests.push({ kind: "note", candidate, text: remark });
  return requests;
}

function candidateOf(state: State, row: FilledRow): Candidate {
  const candidate = candidateNamed(state, row.candidate);
  // One that was merged away leads to another key, so it is matched by its wording instead.
  if (!row.candidateKey || row.candidateKey === candidate.key || candidate.id !== row.candidate) return candidate;
  throw new ReqfuseError(
    `${row.candidate} is a different candidate in this project, because the worksheet was exported from another copy.`,
  );
}

function verdictOf(state: State, current: Candidate, row: FilledRow, client: string): DecisionRequest[] {
  const { id: candidate, decided } = current;
  const { decision, reason, duplicateOf: other = "" } = row;
  const now = textDigest(wordingOf(state, current).text);
  const text = row.text !== "" && textDigest(row.text) !== now ? row.text : undefined;
  const ownEdit = state.review.numbered(current.versions.at(-1)?.decision)?.client === client;
  if (now !== row.fingerprint?.text && now !== textDigest(row.text) && !ownEdit) {
    throw new ReqfuseError(
      row.fingerprint
        ? `The wording of ${candidate} has changed since the worksheet was exported.`
        : `Its text differs from ${candidate}, and its Fingerprint cell is missing. Export the worksheet again.`,
    );
  }

  const edit: DecisionRequest[] = text ? [{ kind: "edit", candidate, text }] : [];
  const isSettled = (status: Candidate["status"]) =>
    !text && current.status === status && (!reason || reason === decided?.reason);
  switch (decision) {
    case undefined:
      return edit;
    case "accept":
      return isSettled("accepted") ? [] : [{ kind: "accept", candidate, text, reason }];
    case "duplicate": {
      const original = candidateNamed(state, other);
      const marked = isSettled("duplicate") && [original.id, original.duplicateOf].includes(current.duplicateOf);
      return marked ? [] : [...edit, { kind: "duplicate-of", candidate, other, reason }];
    }
    case "defer":
      return isSettled("deferred") ? [] : [...edit, { kind: "defer", candidate, reason }];
    case "reject": {
      const why = typedRejection(reason);
      const fields = Object.entries(why) as [keyof typeof why, unknown][];
      const rejected =
        !text && current.status === "rejected" && fields.every(([name, given]) => !given || given === decided?.[name]);
      return rejected ? [] : [...edit, { kind: "reject", candidate, ...why }];
    }
  }
}
