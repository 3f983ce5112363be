import { blankName } from "../domain/blanks.js";
import { unique } from "../domain/collections.js";
import type { Act, Decision, DecisionRequest, RequestOf } from "../domain/decision.js";
import { ReqfuseError } from "../domain/errors.js";
import { formatList } from "../domain/wording.js";
import { actOn } from "./acts.js";
import { controlSubject } from "./ids.js";
import type { Review } from "./review.js";
import { candidateNamed, type State } from "./state.js";

interface Author {
  by: string;
  at: string;
  /** Names this set of requests. Sending it again changes nothing, so a save can be retried. */
  batch: string;
  client?: string;
  /** The last revision that the author had seen. Another client's later decision on the same subject is a conflict. */
  seen?: number;
}

/**
 * Applies requests to the state in order, and returns the new entries for the log.
 * If it throws, the state may hold the earlier requests, and must be loaded again.
 */
export function decide(state: State, requests: DecisionRequest[], { seen, ...signed }: Author): Decision[] {
  const { review } = state;
  const start = review.log.length;
  const unseen: Decision[] = [];
  for (const request of requests) {
    const acts =
      request.kind === "undo"
        ? toUndo(state, request, signed.client).map(({ number, subjects }) => ({
            kind: "undo" as const,
            decision: number,
            subjects,
          }))
        : [withSubjects(actOn(state, request))];
    if (seen !== undefined)
      for (const { subjects } of acts) unseen.push(...unseenOn(review, subjects, { seen, ...signed }));
    review.append(acts.map((act, index) => ({ ...act, ...signed, number: review.revision + 1 + index })));
  }
  if (unseen.length > 0) throw conflictWith(unseen);
  return review.log.slice(start);
}

function withSubjects(act: Act): Act & { subjects: string[] } {
  if (act.kind === "parameter") return { ...act, subjects: [`parameter ${blankName(act.name)}`] };
  if (!("candidate" in act)) return { ...act, subjects: "control" in act ? [controlSubject(act.control)] : [] };
  const offshoots = "variants" in act ? act.variants : "part" in act ? [act.part] : [];
  const others = "other" in act ? [act.other] : "reopened" in act ? act.reopened : [];
  return { ...act, subjects: [act.candidate, ...others, ...offshoots.map(({ id }) => id)] };
}

const decisionsOn = (review: Review, subjects: string[]): Decision[] =>
  unique(subjects.flatMap((subject) => review.history.get(subject) ?? []));

function unseenOn(review: Review, subjects: string[], { seen, client, batch }: Author & { seen: number }): Decision[] {
  const own = (decision: Decision): boolean =>
    decision.batch === batch || (client !== undefined && decision.client === client);
  return decisionsOn(review, subjects).filter((decision) => decision.number > seen && !own(decision));
}

/** Names them all, so that whoever insists knows what they overrule. */
function conflictWith(unseen: Decision[]): ReqfuseError {
  const told = unseen.map(({ by, kind, subjects }) => `${by} has meanwhile decided "${kind}" on ${subjects[0]}`);
  return new ReqfuseError(`${formatList(unique(told))}. Look at it again before you decide.`, { code: "conflict" });
}

/** The decisions that an undo takes back: a whole batch, or the one decision that was named by number or subject. */
function toUndo(state: State, { decision, subject }: RequestOf<"undo">, client: string | undefined): Decision[] {
  const { review } = state;
  const pool = subject === undefined ? review.log : decisionsOn(review, [subjectNamed(state, subject)]);
  const latest = decision === undefined && subject === undefined;
  const target = pool.findLast(
    (entry) =>
      review.stands(entry) &&
      (decision === undefined || entry.number === decision) &&
      (!latest || client === undefined || entry.client === client),
  );
  if (!target) {
    const what = decision === undefined ? (subject ?? "the review") : `number ${decision}`;
    throw new ReqfuseError(`There is no decision to undo for ${what}.`, { code: "not-found" });
  }

  const targets = latest ? (review.batches.get(target.batch) ?? []).filter(review.stands) : [target];
  for (const undone of targets) {
    const { number, subjects } = undone;
    const later = decisionsOn(review, subjects).findLast(
      (entry) =>
        entry.number > number &&
        review.stands(entry) &&
        !outlives(entry, undone) &&
        !(latest && entry.batch === target.batch),
    );
    if (later) {
      throw new ReqfuseError(
        `Decision ${later.number} ("${later.kind}" on ${later.subjects[0]}, by ${later.by}) builds on decision ${number}. Undo it first.`,
        { code: "conflict" },
      );
    }
  }
  return targets;
}

/** A note builds only on the decision that made its candidate. */
const outlives = (later: Decision, undone: Decision): boolean =>
  later.kind === "note" && later.candidate === undone.subjects[0] && undone.kind !== "add" && undone.kind !== "merge";

function subjectNamed(state: State, name: string): string {
  if (state.controls.has(name)) return controlSubject(name);
  const parameter = `parameter ${blankName(name)}`;
  return state.review.history.has(parameter) ? parameter : candidateNamed(state, name).id;
}
