import type { Group } from "../domain/candidate.js";
import { groupBy, memoize, unique } from "../domain/collections.js";
import type { Statement } from "../domain/statement.js";
import { claimOf, clash } from "./conflict.js";
import type { MergeReply } from "./model-prompt.js";
import type { Settled } from "./task.js";
import { addedWords } from "./variants.js";
import { verdictOf } from "./verdict.js";

/** One numbered line of the prompt: a text, and every statement that has it. */
export interface Entry {
  text: string;
  statements: Statement[];
}

/** Why the reply as a whole cannot be trusted, if it cannot. */
export function faultOf({ candidates }: MergeReply, entries: Entry[]): string | undefined {
  const cited = candidates.flatMap(({ drafts }) => drafts);
  if (cited.length === 0) return "placed no draft";
  if (cited.some((number) => !entries[number - 1])) return "cited drafts that do not exist";

  const wordings = candidates.map(({ text }) => text.trim().toLowerCase());
  if (unique(wordings).length < wordings.length) return "repeated itself";

  // A run seldom says one thing several times over, so what a typical run wrote shows how much there is to tell apart.
  const runs = groupBy(entries, ({ statements }) => statements[0]?.run).size;
  const perRun = entries.length / runs;
  const largest = Math.max(...candidates.map(({ drafts }) => unique(drafts).length)) / entries.length;
  const lumped = (candidates.length === 1 && largest === 1 && perRun >= 2) || (largest >= 0.9 && perRun >= 4);
  return lumped ? "put nearly all drafts in one candidate" : undefined;
}

/**
 * The reply's candidates, less any draft that contradicts its candidate or another member. A draft that says more than
 * a decided candidate does not join it, whatever the reply says: it would never be read.
 */
export function groupsOf(
  { candidates }: MergeReply,
  { entries, settled, by }: { entries: Entry[]; settled: Settled[]; by: string },
): Group[] {
  const claim = memoize(claimOf);
  const conflicts = (a: string, b: string): boolean => clash(claim(a), claim(b), { wary: false });

  return candidates.flatMap((candidate): Group[] => {
    const numbers = candidate.drafts.includes(candidate.lead)
      ? [candidate.lead, ...candidate.drafts]
      : candidate.drafts;
    const listed = unique(numbers).flatMap((number) => entries[number - 1] ?? []);
    const text = candidate.text.trim() || (listed[0]?.text ?? "");

    const members: Entry[] = [];
    for (const entry of listed) {
      if (![{ text }, ...members].some((other) => conflicts(other.text, entry.text))) members.push(entry);
    }
    const groupOf = (part: Entry[], joins?: string): Group[] => {
      const statements = part.flatMap((entry) => entry.statements.map(({ id }) => id));
      const [lead] = statements;
      return lead === undefined
        ? []
        : [{ text, lead, statements, merger: "model", joins, verdict: verdictOf(candidate, by) }];
    };

    const target = settled[Number(/\d+/.exec(candidate.joins ?? "")?.[0]) - 1];
    if (!target || members.some((entry) => conflicts(target.text, entry.text))) return groupOf(members);
    const saysMore = members.filter((entry) => target.closed && addedWords(target.text, entry.text).length > 0);
    return [
      ...groupOf(
        members.filter((entry) => !saysMore.includes(entry)),
        target.id,
      ),
      ...groupOf(saysMore),
    ];
  });
}
