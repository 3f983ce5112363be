import { groupBy, unique } from "../domain/collections.js";
import type { Statement } from "../domain/statement.js";
import { demandOf } from "../text/obligation.js";
import { textKey } from "../text/same-text.js";
import { contentWords } from "../text/words.js";
import type { MergeReply } from "./model-prompt.js";
import type { Group, Settled } from "./task.js";
import { verdictOf } from "./verdict.js";

/** One numbered line of the prompt: a text, and every statement that has it. */
export interface Entry {
  text: string;
  statements: [Statement, ...Statement[]];
}

/** The share of a wording's words that must come from its drafts. It is low, since a fair rewording may change most. */
const LEAST_IN_COMMON = 1 / 3;

/** Why the reply as a whole cannot be trusted, if it cannot. */
export function faultOf({ candidates }: MergeReply, entries: Entry[]): string | undefined {
  const cited = candidates.map(({ drafts }) => unique(drafts.map(({ number }) => number)));
  if (cited.flat().length === 0) return "placed no draft";
  if (cited.flat().some((number) => !entries[number - 1])) return "cited drafts that do not exist";

  // A run seldom says one thing several times over, so what a typical run wrote shows how much there is to tell apart.
  const perRun = entries.length / groupBy(entries, ({ statements }) => statements[0].run).size;
  const largest = Math.max(...cited.map(({ length }) => length)) / entries.length;
  const lumped = (candidates.length === 1 && largest === 1 && perRun >= 2) || (largest >= 0.9 && perRun >= 4);
  return lumped ? "put nearly all drafts in one candidate" : undefined;
}

/** Its demand is also tested by itself, since unrelated requirements often have the same subject. */
function isUnlike(wording: string, drafts: Entry[]): boolean {
  const theirs = new Set(drafts.flatMap(({ text }) => contentWords(text)));
  const sharesLittle = (own: string[]): boolean =>
    own.filter((word) => theirs.has(word)).length < LEAST_IN_COMMON * Math.min(own.length || 1, theirs.size);
  const demand = unique(contentWords(demandOf(wording)));
  return sharesLittle(unique(contentWords(wording))) || (demand.length > 0 && sharesLittle(demand));
}

const targetOf = (joins: string | null, settled: Settled[]): Settled | undefined =>
  settled[Number(/^\W*S?(\d+)\W*$/i.exec(joins ?? "")?.[1]) - 1];

/** Whether it joins drafts to a candidate that it was not shown. */
export const joinsUnknown = ({ candidates }: MergeReply, settled: Settled[]): boolean =>
  candidates.some(({ joins }) => /\d/.test(joins ?? "") && !targetOf(joins, settled));

interface Context {
  entries: Entry[];
  settled: Settled[];
  by: string;
}

interface Reading {
  group: Group;
  /** The drafts that it does not wholly state. */
  unstated: Entry[];
}

function read(candidate: MergeReply["candidates"][number], { entries, settled, by }: Context): Reading | [] {
  const entryAt = (number: number): Entry[] => entries.slice(number - 1, number);
  const numbers = candidate.drafts.map(({ number }) => number);
  const members = unique(numbers.includes(candidate.lead) ? [candidate.lead, ...numbers] : numbers).flatMap(entryAt);
  const lead = members[0]?.statements[0];
  if (!lead) return [];

  const target = targetOf(candidate.joins, settled);
  const rewording = !target && candidate.rewording?.text.trim() ? candidate.rewording : undefined;
  const text = rewording?.text.trim() ?? lead.text;
  const details = rewording && {
    title: rewording.title.trim(),
    reasoning: rewording.rationale.trim(),
    verification: rewording.verification.trim(),
  };
  const statements = members.flatMap((entry) => entry.statements);
  const group: Group = { text, lead, statements, merger: "model", details, verdict: verdictOf(candidate, by) };

  if (!isUnlike(target?.text ?? text, members)) {
    const unstated = candidate.drafts.filter(({ stated }) => !stated).flatMap(({ number }) => entryAt(number));
    return { group: { ...group, joins: target?.id }, unstated };
  }
  // The model's word is kept for the analyst to see, but the drafts do not vanish behind it.
  const flags: Group["flags"] = [{ kind: "unlike-its-drafts", detail: target?.text ?? lead.text }];
  const flagged = target ? { neighbour: target.id } : { statements: [] };
  return { group: { ...group, ...flagged, flags }, unstated: members };
}

/** The reply's candidates and, beside them, each draft that says more than they do. No draft is left to go unread. */
export function groupsOf({ candidates }: MergeReply, context: Context): Group[] {
  const reads = candidates.flatMap((candidate) => read(candidate, context));
  const groups = reads.map(({ group }) => group);
  const worded = new Set(groups.filter(({ joins }) => !joins).map(({ text }) => textKey(text)));
  for (const { group, unstated } of reads) {
    for (const { text, statements } of unstated) {
      if (worded.has(textKey(text))) continue;
      worded.add(textKey(text));
      groups.push({ text, lead: statements[0], statements, merger: "model", neighbour: group.joins ?? group });
    }
  }
  // A candidate that was made of what one draft adds is shown beside the larger one that the draft is also in.
  for (const group of groups) {
    const host = groups.find(
      (other) =>
        (other.joins || other.statements.length > group.statements.length) &&
        other !== group &&
        other.statements.includes(group.lead),
    );
    if (host && !group.joins) group.neighbour ??= host.joins ?? host;
  }
  return groups;
}
