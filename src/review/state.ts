import type { Versions } from "../documents/versions.js";
import type { Assessment } from "../domain/assessment.js";
import type { StoredBaseline } from "../domain/baseline.js";
import type { Parameters } from "../domain/blanks.js";
import { ReqfuseError } from "../domain/errors.js";
import type { Edition, ProjectControl, Screening, StoredAnswer, StoredStatement } from "../domain/records.js";
import type { ControlMapping, Rejection } from "../domain/reuse.js";
import type { Run } from "../domain/statement.js";
import type { SystemModel } from "../domain/system-model.js";
import { formatList } from "../domain/wording.js";
import type { Candidate } from "./candidate.js";
import { prefixOfId } from "./ids.js";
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
  /** As it was made. `systemModelOf` applies the corrections. */
  system: SystemModel;
  /** Whether the controls are only a checklist, which no requirement has to fit. */
  openScope: boolean;
  review: Review;
  /** Oldest first. */
  baselines: StoredBaseline[];
  /** Models' readings of changes to the description, oldest first. */
  assessments: Assessment[];
  /** By control. */
  mappings: ReadonlyMap<string, ControlMapping>;
  /** What was rejected for the systems whose baselines this project started from. */
  carriedRejections: Rejection[];
  /** Whether the description has changed since the system model was made, in a project that drafts from viewpoints. */
  unassessed: boolean;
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

/** Whether only runs for what a change to the description added have drafted it. */
export const followsChange = (state: State, candidate: Candidate): boolean =>
  state.assessments.length > 0 &&
  candidate.lead !== null &&
  membersOf(state, candidate).every(({ run }) => state.runs.some(({ id, afterChange }) => afterChange && id === run));

/** Whether it came with a redraft, or with a change to the description. */
export const isNew = (state: State, candidate: Candidate): boolean =>
  followsChange(state, candidate) ||
  (editionOf(state, candidate.control) > 1 &&
    candidate.lead !== null &&
    membersOf(state, candidate).every((statement) => isCurrent(state, statement)));

export const acceptedIn = ({ review }: State): Candidate[] =>
  [...review.candidates.values()].filter(({ status }) => status === "accepted");

/** A sentence to append, if an id differs from a known one only in letter case. */
function didYouMean(id: string, known: string[]): string {
  const meant = known.find((each) => each.toLowerCase() === id.toLowerCase());
  return meant ? ` Did you mean ${meant}?` : "";
}

export function candidateNamed({ review }: Pick<State, "review">, id: string): Candidate {
  const candidate = review.find(id);
  if (candidate) return candidate;
  const ids = [...review.candidates.keys()];
  const ofControl = ids.find((each) => prefixOfId(each) === id);
  const hint = ofControl ? ` That is a control, whose candidates have ids such as ${ofControl}.` : didYouMean(id, ids);
  throw new ReqfuseError(`There is no candidate "${id}".${hint}`, { code: "not-found", candidate: id });
}

export function controlNamed({ controls }: State, id: string): ProjectControl {
  const control = controls.get(id);
  if (control) return control;
  const hint = didYouMean(id.replace(/#\d+$/, ""), [...controls.keys()]);
  throw new ReqfuseError(`The project has no control "${id}".${hint}`, { code: "not-found", control: id });
}

/** Whatever the letter case. */
export const findBaseline = ({ baselines }: State, name: string): StoredBaseline | undefined =>
  baselines.find((baseline) => baseline.name.toLowerCase() === name.trim().toLowerCase());

export function baselineNamed(state: State, name: string): StoredBaseline {
  const baseline = findBaseline(state, name);
  if (baseline) return baseline;
  const names = formatList(state.baselines.map((each) => each.name).reverse());
  throw new ReqfuseError(`There is no baseline "${name}". The project has ${names || "none"}.`, { code: "not-found" });
}

/** Leaves out the runs whose every call failed. */
export function answeringRuns({ runs, answers }: Pick<State, "runs" | "answers">): Run[] {
  const answering = new Set<string>();
  for (const given of answers.values())
    for (const { run, outcome } of given) if (outcome !== "failed") answering.add(run);
  return runs.filter(({ id }) => answering.has(id));
}
