import { blankName, parameterNamed } from "../domain/blanks.js";
import { ReqfuseError } from "../domain/errors.js";
import { claimedControls, exclusionOf } from "./applicability.js";
import type { Candidate } from "./candidate.js";
import { type Decision, type DecisionRequest, describeDecision, kindOf } from "./decision.js";
import { baselineSubject, controlSubject, parameterSubject, threatSubject } from "./ids.js";
import { isReversal, type Review } from "./review.js";
import { candidateNamed, type State } from "./state.js";
import { blanksOf, parametersOf, templateOf } from "./wording.js";

type Request = DecisionRequest<"undo" | "redo">;

/** The decisions that a request takes back or restores, and which of the two it does. */
export function reversalOf(
  state: State,
  request: Request,
  client?: string,
): { kind: Request["kind"]; targets: Decision[] } {
  const { review } = state;
  const named = review.numbered(request.decision);
  // To undo an undo is to redo, and to undo a redo is to undo.
  if (named && isReversal(named) && request.kind === "undo")
    return reversalOf(state, { kind: named.kind === "undo" ? "redo" : "undo", decision: named.decision });

  const { kind } = request;
  const targets = targetsOf(state, request, client);
  if (targets.length === 0) {
    const what = request.decision ? `number ${request.decision}` : (request.subject ?? request.by);
    throw new ReqfuseError(`There is no decision to ${kind}${what ? ` for ${what}` : ""}.`, { code: "not-found" });
  }
  const together = new Set(targets);
  for (const target of targets) requireFree(review, target, { kind, together });
  return { kind, targets };
}

function targetsOf(state: State, request: Request, client?: string): Decision[] {
  const { review } = state;
  const { kind, decision, batch: wholeBatch, subject, by: author } = request;
  /** The decision that an entry makes available: itself for an undo, or the one that it undid for a redo. */
  function offered(entry: Decision): Decision[] {
    const byName = decision !== undefined || wholeBatch !== undefined;
    const target = isReversal(entry) ? review.numbered(entry.decision) : entry;
    const wanted = kind === "undo" ? entry.kind !== "undo" : entry.kind === "undo" || byName;
    return target && wanted && review.stands(target) === (kind === "undo") ? [target] : [];
  }
  const inBatch = (batch: string): Decision[] =>
    (review.batches.get(batch) ?? []).flatMap(offered).sort((a, b) => a.number - b.number);

  if (wholeBatch !== undefined) return inBatch(wholeBatch);
  if (decision !== undefined) return [review.numbered(decision) ?? []].flat().flatMap(offered);
  const entries = subject === undefined ? review.log : review.decisionsOn([subjectNamed(state, subject)]);
  const isMeant = (entry: Decision): boolean =>
    author === undefined
      ? subject !== undefined || (client === undefined ? entry.kind !== "suggest" : entry.client === client)
      : entry.by === author;
  const last = entries.findLast((entry) => isMeant(entry) && offered(entry).length > 0);
  if (!last) return [];
  return subject === undefined ? inBatch(last.batch) : offered(last);
}

function subjectNamed(state: State, name: string): string {
  if (state.controls.has(name)) return controlSubject(name);
  const subjects = [name, parameterSubject(blankName(name)), baselineSubject(name), threatSubject(name)];
  const known = state.review.find(name) ? undefined : subjects.find((subject) => state.review.history.has(subject));
  return known ?? candidateNamed(state, name).id;
}

const buildsOn = (later: Decision, earlier: Decision): boolean =>
  !kindOf(earlier).isRemark && !kindOf(later).independentOf?.(later, earlier);

/**
 * A decision's findings assume the state in which it was made, so an earlier decision that it builds on cannot be
 * undone or redone.
 */
function requireFree(review: Review, target: Decision, { kind, together }: { kind: string; together: Set<Decision> }) {
  const all = review.decisionsOn(target.subjects);
  const others = all.filter((entry) => !isReversal(entry) && !together.has(entry));
  const later = others.findLast(
    (entry) => entry.number > target.number && review.stands(entry) && buildsOn(entry, target),
  );
  if (later) {
    const relation =
      kind === "undo" ? `builds on decision ${target.number}` : `was made while decision ${target.number} was undone`;
    refuse(`${named(later)} ${relation}. Undo it first.`, later, target);
  }
  if (kind === "undo") return;
  const lastReversals = new Map(
    all.flatMap((entry) => (isReversal(entry) && entry.number < target.number ? [[entry.decision, entry.kind]] : [])),
  );
  const stoodThen = ({ number }: Decision): boolean => lastReversals.get(number) !== "undo";
  const earlier = others.find(
    (entry) => entry.number < target.number && buildsOn(target, entry) && stoodThen(entry) !== review.stands(entry),
  );
  if (!earlier) return;
  const remedy = review.stands(earlier) ? "has been redone since. Undo" : "has been undone since. Redo";
  refuse(`${named(earlier)} came before decision ${target.number}, and ${remedy} it first.`, earlier, target);
}

const named = (decision: Decision): string =>
  `Decision ${decision.number} by ${decision.by} (${describeDecision(decision)})`;

function refuse(message: string, obstacle: Decision, target: Decision): never {
  throw new ReqfuseError(message, {
    code: "conflict",
    candidate: "candidate" in obstacle ? obstacle.candidate : undefined,
    decisions: [obstacle.number],
    yours: describeDecision(target),
    theirs: describeDecision(obstacle),
  });
}

/**
 * Where the standing decisions contradict each other although they share no subject, each with those concerned.
 * An undo or redo must not add to these.
 */
export function contradictions(state: State): Map<string, { candidate: string; decisions: number[] }> {
  const { review } = state;
  const parameters = parametersOf(state);
  const found = new Map<string, { candidate: string; decisions: number[] }>();
  const add = ({ id, requirement, versions }: Candidate, what: string, ...others: number[]) =>
    found.set(`${requirement} ${what}`, {
      candidate: id,
      decisions: [...versions.slice(-1).map(({ decision }) => decision), ...others],
    });

  for (const candidate of review.candidates.values()) {
    if (candidate.status !== "accepted") continue;
    for (const control of Object.keys(candidate.basis?.controls ?? {})) {
      const exclusion = exclusionOf(state, control);
      if (exclusion && claimedControls(state, candidate).includes(control))
        add(candidate, `would trace to ${control}, which ${exclusion.by} ruled not applicable`, exclusion.number);
    }
    for (const name of blanksOf(templateOf(state, candidate))) {
      if (
        parameterNamed(candidate.values ?? {}, name) !== parameterNamed(parameters, name) &&
        !parameterNamed(state.parameters, name)
      )
        add(candidate, `was accepted with another value of [[${name}]]`);
    }
  }
  return found;
}
