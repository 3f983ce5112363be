import { unique } from "../domain/collections.js";
import type { Actor } from "../domain/decision.js";
import { ReqfuseError } from "../domain/errors.js";
import { formatList } from "../domain/wording.js";
import { suggestionSubject } from "./agent-suggestions.js";
import { type Decision, type DecisionRequest, describeDecision, kindOf, type UnsignedDecision } from "./decision.js";
import { requestToTake } from "./kinds/settle-suggestion.js";
import { isReversal, type Review } from "./review.js";
import type { State } from "./state.js";
import { contradictions, reversalOf } from "./undo.js";

export interface Author {
  by: string;
  /** Default: a person. */
  actor?: Actor;
  at: string;
  /** Names this set of requests. */
  batch: string;
  client?: string;
  /** The last revision that the author had seen. Another client's later decision on the same subject is a conflict. */
  seen?: number;
}

type Checked = UnsignedDecision & { subjects: string[] };

/**
 * Applies requests to the state in order, and returns the new entries for the log.
 * If it throws, the state is as it was.
 */
export function decide(state: State, requests: DecisionRequest[], author: Author): Decision[] {
  const { review } = state;
  const { seen: _seen, actor = { kind: "person" }, ...signature } = author;
  const isAgent = actor.kind !== "person";
  if (requests.some(({ kind }) => (kind === "suggest") !== isAgent))
    throw new ReqfuseError(
      isAgent ? "Only a person can decide. An agent can suggest." : "Only an agent can make a suggestion.",
    );
  const start = review.log.length;
  const conflicts: Conflict[] = [];
  let applied = start;
  try {
    for (const [position, request] of requests.entries()) {
      const checked = check(state, request, author);
      conflicts.push(...checked.flatMap((made) => conflictsOf(review, made, author)));
      // The rest are checked too, so that a user who saves anyway sees everything that they overrule.
      if (conflicts.length > 0) continue;
      const first = review.revision + 1;
      // Each replay reads the whole log, so a series of undos, as of a worksheet's rows, shares one.
      const moreReversals = isReversal(request) && needsOnlyTheLog(requests[position + 1]);
      review.append(
        checked.map((made, index) => ({
          ...made,
          ...signature,
          actor,
          key: crypto.randomUUID(),
          number: first + index,
        })),
        { moreReversals },
      );
      if (moreReversals) continue;
      if (isReversal(request)) requireNoNewContradiction(state, applied);
      applied = review.log.length;
    }
    if (conflicts.length > 0) throw conflictError(conflicts);
  } catch (error) {
    review.truncate(start);
    throw conflicts.length > 0 ? conflictError(conflicts) : error;
  }
  return review.log.slice(start);
}

const needsOnlyTheLog = (request?: DecisionRequest): boolean =>
  request !== undefined && isReversal(request) && request.subject === undefined;

function check(state: State, request: DecisionRequest, author: Author): Checked[] {
  if (request.kind === "take") {
    const { request: own, suggested } = requestToTake(state, request);
    const subject = suggestionSubject(suggested.id);
    return check(state, own, author).map((made) => ({ ...made, suggested, subjects: [...made.subjects, subject] }));
  }
  if (isReversal(request)) {
    const { kind, targets } = reversalOf(state, request, author.client);
    return targets.map((target) => ({
      kind,
      decision: target.number,
      target: describeDecision(target),
      subjects: target.subjects,
    }));
  }
  const kind = kindOf(request);
  const made = { ...request, seenText: undefined, ...kind.check(state, request, author.by) };
  return [{ ...made, subjects: unique(kind.subjects(made)) } as Checked];
}

function requireNoNewContradiction(state: State, earlierLength: number): void {
  const now = contradictions(state);
  if (now.size === 0) return;
  const review = state.review.copy();
  review.truncate(earlierLength);
  const before = contradictions({ ...state, review });
  for (const [problem, fields] of now) {
    if (!before.has(problem))
      throw new ReqfuseError(`That cannot be done, since ${problem}.`, { code: "conflict", ...fields });
  }
}

interface Conflict {
  yours: Checked;
  theirs: Decision;
}

/** What others have done to its subjects since the author looked. What they did and took back again does not count. */
function conflictsOf(review: Review, yours: Checked, { seen = Infinity, client, batch, actor }: Author): Conflict[] {
  const isOwn = (entry: Decision): boolean =>
    entry.batch === batch || (client !== undefined && entry.client === client && entry.actor.id === actor?.id);
  const isUnseen = (entry: Decision): boolean =>
    entry.number > seen && (isReversal(entry) ? entry.decision <= seen : review.stands(entry));
  if (seen >= review.revision) return [];
  return review
    .decisionsOn(yours.subjects)
    .filter((entry) => isUnseen(entry) && !isOwn(entry))
    .map((theirs) => ({ yours, theirs }));
}

function conflictError(conflicts: Conflict[]): ReqfuseError {
  const [yours, theirs] = [unique(conflicts.map(({ yours }) => yours)), unique(conflicts.map(({ theirs }) => theirs))];
  const told = theirs.map((decision) => `${decision.by} has already decided: ${describeDecision(decision)}`);
  return new ReqfuseError(`${formatList(told)}. Look at it again before you decide.`, {
    code: "conflict",
    candidate: yours.flatMap((made) => ("candidate" in made ? made.candidate : []))[0],
    decisions: theirs.map(({ number }) => number),
    yours: yours.map(describeDecision).join("\n"),
    theirs: theirs.map(describeDecision).join("\n"),
  });
}
