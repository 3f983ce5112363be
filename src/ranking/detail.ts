import { blanksIn, type Parameters, parameterNamed } from "../domain/blanks.js";
import type { Verdict } from "../domain/candidate.js";
import type { Control } from "../domain/catalog.js";
import type { Decision } from "../domain/decision.js";
import type { Passage } from "../domain/description.js";
import type { Run, Statement } from "../domain/statement.js";
import { MISSING, YES } from "../domain/votes.js";
import { type Candidate, type Note, traceOf } from "../review/candidate.js";
import { describeDecision } from "../review/describe.js";
import { type Change, changesUnder, citedPassages } from "../review/grounds.js";
import { candidateNamed, controlNamed, isCurrent, membersOf, type State, verificationOf } from "../review/state.js";
import { sameText } from "../text/same-text.js";
import type { QueueItem, Ranking } from "./queue.js";
import { type ScoreParts, scorePartsOf } from "./score-parts.js";

export interface Member extends Statement {
  /** The spans of its text that the candidate's wording lacks. If there are any, it is a variant. */
  adds: { start: number; end: number }[];
  /** Drafted for an earlier version, and so not a vote. */
  outdated: boolean;
}

export interface Vote extends Run {
  vote: "yes" | "no" | "missing";
}

/** All that an analyst may want to see of one candidate. */
export interface CandidateDetail extends QueueItem {
  /** Its own control first, then those that its duplicates added. */
  controls: Control[];
  /** The lead, then the variants, then the rest. */
  members: Member[];
  votes: Vote[];
  why: ScoreParts;
  verdicts: Verdict[];
  passages: Passage[];
  /** Where to look when it cites nothing, as imported statements do. Empty when it cites something. */
  nearest: Passage[];
  verification: string | null;
  blanks: string[];
  /** The blanks in its wording that were filled during review, with their values. */
  filled: Parameters;
  changes: Change[];
  decided: Candidate["decided"] | null;
  reference: string | null;
  notes: Note[];
  history: HistoryEntry[];
}

export type HistoryEntry = Decision & { summary: string; undone: boolean };

export const historyOf = ({ review }: State, decisions: Decision[]): HistoryEntry[] =>
  decisions.map((decision) => ({
    ...decision,
    summary: describeDecision(decision),
    undone: review.undone.has(decision.number),
  }));

function filledIn({ review, parameters }: State, text: string): Parameters {
  const names = blanksIn(text).filter((name) => parameterNamed(parameters, name) === undefined);
  return Object.fromEntries(Object.entries(review.parameters).filter(([name]) => names.includes(name)));
}

const NEAREST = 3;

export function detailOf(state: State, item: QueueItem, ranking: Ranking): CandidateDetail {
  const candidate = candidateNamed(state, item.id);
  const { table } = ranking;
  const votes = table.votes.subarray(table.candidates.indexOf(item.id) * table.runs.length);
  const passages = citedPassages(state, candidate);
  const order = ({ id, adds }: Member): number => (id === candidate.lead ? 0 : adds.length > 0 ? 1 : 2);
  const members = membersOf(state, candidate).map(({ edition, ...statement }) => ({
    ...statement,
    adds: sameText(candidate.text, statement.text) ? [] : [{ start: 0, end: statement.text.length }],
    outdated: !isCurrent(state, { edition, control: statement.control }),
  }));
  return {
    ...item,
    controls: traceOf(candidate).map((id) => controlNamed(state, id)),
    members: members.sort((a, b) => order(a) - order(b)),
    votes: state.runs.map((run, column) => ({
      ...run,
      vote: votes[column] === YES ? "yes" : votes[column] === MISSING ? "missing" : "no",
    })),
    why: scorePartsOf(ranking, item.id),
    verdicts: candidate.verdicts,
    passages,
    nearest: passages.length === 0 ? state.versions.nearest(item.text, NEAREST) : [],
    verification: verificationOf(state, candidate),
    blanks: blanksIn(item.text),
    filled: filledIn(state, candidate.text),
    changes: changesUnder(state, candidate),
    decided: candidate.decided ?? null,
    reference: candidate.reference ?? null,
    notes: candidate.notes,
    history: historyOf(state, state.review.history.get(candidate.id) ?? []),
  };
}
