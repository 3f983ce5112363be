import type { Status, Verdict } from "../domain/candidate.js";
import type { Control } from "../domain/catalog.js";
import type { Wording, WordingVersion } from "../domain/decision.js";
import type { Passage } from "../domain/description.js";
import type { ReuseSource } from "../domain/reuse.js";
import type { Run, Statement } from "../domain/statement.js";
import type { TrackerIssue } from "../domain/tracker-issue.js";
import { NO, YES } from "../domain/votes.js";
import { partialTraceOf } from "../review/applicability.js";
import { changesUnder, citedPassages } from "../review/basis.js";
import { type Candidate, type Decided, type Note, requirementOf } from "../review/candidate.js";
import { type HistoryEntry, historyOf } from "../review/history.js";
import { issueOf } from "../review/issues.js";
import { type ParameterValue, parameterValue } from "../review/parameters.js";
import type { Change } from "../review/staleness.js";
import { candidateNamed, isCurrent, membersOf, type State } from "../review/state.js";
import { coverageTest } from "../review/variants.js";
import { blanksOf, templateOf, wordingOf } from "../review/wording.js";
import { type DiffPart, wordDiff } from "../text/word-diff.js";
import type { QueueItem, Ranking } from "./queue.js";
import { type ScoreParts, scorePartsOf } from "./score-parts.js";
import { pollOf, rowOf } from "./votes.js";

export interface Member extends Statement {
  /** From the candidate's text to its own. */
  diff: DiffPart[];
  /** Whether it needs no reading: it has the same text, a model found it covered, or a decision has dealt with it. */
  covered: boolean;
  /** Drafted for an earlier version, and so not a vote. */
  outdated: boolean;
}

export interface Vote extends Run {
  vote: "yes" | "no" | "missing";
}

/** The candidate to read beside another. */
export interface Neighbour {
  id: string;
  requirement: string | null;
  status: Status;
  text: string;
  /** From its text to the other's. */
  diff: DiffPart[];
}

/** All that an analyst may want to see of one candidate. */
export interface CandidateDetail extends Omit<QueueItem, "controls">, Wording {
  controls: Control[];
  /** The ids of those that it meets only in part. */
  partialControls: string[];
  /** The wording with its `[[links]]`, for an editor. */
  template: Wording;
  versions: WordingVersion[];
  /** The lead, then those that must be read, then the rest. */
  members: Member[];
  /** The one that `related` names. */
  neighbour: Neighbour | null;
  votes: Vote[];
  why: ScoreParts;
  verdicts: Verdict[];
  passages: Passage[];
  /** Where to look when it cites nothing, as imported statements do. Empty when it cites something. */
  nearest: Passage[];
  /** Those that it links to, and the names of those among them that have no value. */
  parameters: ParameterValue[];
  blanks: string[];
  /** The values that were given to its parameters during review. */
  filled: Record<string, string>;
  changes: Change[];
  decided: Decided | null;
  reference: string | null;
  /** Where it came from, if from another system's baseline. */
  source: ReuseSource | null;
  inheritedFrom: string | null;
  issue?: TrackerIssue;
  notes: Note[];
  history: HistoryEntry[];
}

function membersIn(state: State, candidate: Candidate): Member[] {
  const isCovered = coverageTest(state, candidate);
  const order = ({ id, covered }: Member): number => (id === candidate.lead ? 0 : covered ? 2 : 1);
  return membersOf(state, candidate)
    .map(({ edition, ...statement }) => ({
      ...statement,
      diff: wordDiff(candidate.text, statement.text),
      covered: isCovered(statement) || candidate.accountedFor.includes(statement.id),
      outdated: !isCurrent(state, { edition, control: statement.control }),
    }))
    .sort((a, b) => order(a) - order(b));
}

function neighbourOf(state: State, item: QueueItem): Neighbour | null {
  const neighbour = state.review.find(item.related ?? "");
  if (!neighbour) return null;
  const { id, status } = neighbour;
  const { text } = wordingOf(state, neighbour);
  return { id, requirement: requirementOf(neighbour) ?? null, status, text, diff: wordDiff(text, item.text) };
}

/** Runs of a model that never answered are listed too. */
function votesOn(state: State, candidate: Candidate): Vote[] {
  const { runs, ballotOf } = pollOf(state);
  const row = rowOf(ballotOf(candidate), runs);
  const cast = new Map(runs.map((run, column) => [run, row[column]]));
  return state.runs.map((run) => ({
    ...run,
    vote: cast.get(run) === YES ? "yes" : cast.get(run) === NO ? "no" : "missing",
  }));
}

const NEAREST = 3;

export function detailOf(state: State, item: QueueItem, ranking: Ranking): CandidateDetail {
  const candidate = candidateNamed(state, item.id);
  const passages = citedPassages(state, candidate);
  const template = templateOf(state, candidate);
  const parameters = blanksOf(template).map((name) => parameterValue(state, name, [candidate]));
  return {
    ...item,
    ...wordingOf(state, candidate),
    controls: item.controls.flatMap((id) => state.controls.get(id) ?? []),
    template,
    versions: [...candidate.versions],
    members: membersIn(state, candidate),
    neighbour: neighbourOf(state, item),
    votes: votesOn(state, candidate),
    why: scorePartsOf(pollOf(state), ranking, item),
    verdicts: candidate.verdicts,
    passages,
    nearest: passages.length === 0 ? state.versions.nearest(item.text, NEAREST) : [],
    parameters,
    blanks: parameters.flatMap(({ name, value }) => (value === null ? name : [])),
    filled: Object.fromEntries(
      parameters.flatMap(({ name, value, source }) => (source === "review" ? [[name, value ?? ""]] : [])),
    ),
    changes: changesUnder(state, candidate),
    decided: candidate.decided ?? null,
    reference: candidate.reference ?? null,
    partialControls: partialTraceOf(state, candidate),
    source: candidate.source ?? null,
    inheritedFrom: candidate.inheritedFrom ?? null,
    issue: issueOf(state.review, candidate.requirement),
    notes: [...candidate.notes],
    history: historyOf(state, state.review.history.get(candidate.id) ?? []),
  };
}
