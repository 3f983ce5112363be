import { searchFor } from "../text/search-for.js";
import { type Decision, describeDecision } from "./decision.js";
import { canonicalId } from "./ids.js";
import { isReversal } from "./review.js";
import type { State } from "./state.js";

export type HistoryEntry = Decision & { summary: string; undone: boolean };

export interface HistoryFilter {
  /** The person who decided. */
  by?: string;
  /** A requirement or a candidate. */
  about?: string;
  /** Words that its summary, its author or its wording must all hold. */
  search?: string;
}

export const historyOf = ({ review }: State, decisions: Decision[]): HistoryEntry[] =>
  decisions.map((decision) => ({
    ...decision,
    summary: describeDecision(decision),
    undone: !isReversal(decision) && !review.stands(decision),
  }));

const wordsOf = (entry: HistoryEntry): string =>
  [entry.summary, entry.by, ...("wording" in entry ? Object.values(entry.wording) : [])].join(" ");

/** The name itself and, for a requirement, the candidates that have been it. */
function subjectsNamed(history: HistoryEntry[], name: string): Set<string> {
  const named = history.filter((entry) => "requirement" in entry && entry.requirement === canonicalId(name));
  return new Set([name, ...named.flatMap(({ subjects }) => subjects.slice(0, 1))].map((id) => id.toUpperCase()));
}

export function filterHistory(history: HistoryEntry[], { by, about, search = "" }: HistoryFilter): HistoryEntry[] {
  const found = searchFor(search);
  const subjects = about && subjectsNamed(history, about);
  return history.filter(
    (entry) =>
      (!by || entry.by.toLowerCase() === by.toLowerCase()) &&
      (!subjects || entry.subjects.some((subject) => subjects.has(subject.toUpperCase()))) &&
      (!search || found(wordsOf(entry))),
  );
}
