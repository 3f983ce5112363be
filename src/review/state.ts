import type { Versions } from "../documents/versions.js";
import { fillBlanks, type Parameters } from "../domain/blanks.js";
import { ReqfuseError } from "../domain/errors.js";
import type { Edition, ProjectControl, Screening, StoredAnswer, StoredStatement } from "../domain/records.js";
import type { Run } from "../domain/statement.js";
import type { Candidate } from "./candidate.js";
import type { Review } from "./review.js";

/** A whole project in memory: all that the queue, a decision or an export is worked out from. */
export interface State {
  versions: Versions;
  controls: ReadonlyMap<string, ProjectControl>;
  editions: ReadonlyMap<string, Edition>;
  /** Those that are in force. */
  screenings: ReadonlyMap<string, Screening>;
  runs: Run[];
  /** By control, and of its latest edition only. */
  answers: ReadonlyMap<string, StoredAnswer[]>;
  statements: ReadonlyMap<string, StoredStatement>;
  /** Those of `reqfuse.yaml`. */
  parameters: Parameters;
  review: Review;
}

export const editionOf = ({ editions }: Pick<State, "editions">, control: string): number =>
  editions.get(control)?.number ?? 1;

export const isCurrent = (
  state: Pick<State, "editions">,
  { control, edition }: { control: string; edition: number },
): boolean => edition === editionOf(state, control);

export function membersOf(
  { statements }: Pick<State, "statements">,
  candidate: { statements: string[] },
): StoredStatement[] {
  const members: StoredStatement[] = [];
  for (const id of candidate.statements) {
    const statement = statements.get(id);
    if (statement) members.push(statement);
  }
  return members;
}

/** Whether only runs on an earlier version of the description or control drafted it. */
export const isOutdated = (state: State, candidate: Candidate): boolean =>
  editionOf(state, candidate.control) > 1 &&
  candidate.lead !== null &&
  !membersOf(state, candidate).some((statement) => isCurrent(state, statement));

/** `reqfuse.yaml` has the last word, since it is what the models were told. */
export const parametersOf = ({ review, parameters }: State): Parameters => ({ ...review.parameters, ...parameters });

/** The wording as people read it, with the known values in its blanks. */
export const wordingOf = (state: State, { text }: { text: string }): string =>
  text.includes("[[") ? fillBlanks(text, parametersOf(state)) : text;

export function titleOf(state: State, candidate: Candidate): string | null {
  return candidate.title ?? state.statements.get(candidate.lead ?? "")?.title ?? null;
}

export const unfilledVerificationOf = (state: State, candidate: Candidate): string | undefined =>
  candidate.verification ?? state.statements.get(candidate.lead ?? "")?.verification;

export function verificationOf(state: State, candidate: Candidate): string | null {
  const text = unfilledVerificationOf(state, candidate);
  return text === undefined ? null : wordingOf(state, { text });
}

export function candidateNamed({ review }: State, id: string): Candidate {
  const candidate = review.find(id);
  if (candidate) return candidate;
  throw new ReqfuseError(`There is no candidate "${id}". "reqfuse queue" lists the ids.`, { code: "not-found" });
}

export function controlNamed({ controls }: State, id: string): ProjectControl {
  const control = controls.get(id);
  if (control) return control;
  throw new ReqfuseError(`The project has no control "${id}". "reqfuse status --json" lists them.`, {
    code: "not-found",
  });
}
