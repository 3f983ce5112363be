import type { Group } from "../domain/candidate.js";
import { byId, groupBy, unique } from "../domain/collections.js";
import { digest } from "../domain/digest.js";
import { roughTokens } from "../domain/question.js";
import type { Statement } from "../domain/statement.js";
import { batchesOf, type Judge, replyTokens } from "./batches.js";
import { mergePrompt, mergeSchema } from "./model-prompt.js";
import { type Entry, faultOf, groupsOf } from "./model-reply.js";
import { indexWordings } from "./resemblance.js";
import type { MergeTask, Settled } from "./task.js";
import { mergeByText } from "./text-merger.js";

interface Merge {
  groups: Group[];
  /** Where the text merger had to take over, and why. */
  notes: string[];
}

/**
 * Has a model group, word and judge one control's drafts. Drafts that exceed one call go in batches, each of which
 * may join what the earlier ones formed. The text merger places whatever the model leaves out or answers badly.
 */
export async function mergeByModel(task: MergeTask, judge: Judge): Promise<Merge> {
  const statements = byId(task.statements);
  const groups: Group[] = [];
  const notes: string[] = [];

  // The groups formed so far are offered like settled candidates, under ids that no candidate can have.
  const formed = new Map<string, Group>();
  const targets = (): Settled[] => [
    ...task.settled,
    ...Array.from(formed, ([id, { text, statements: ids }]) => ({
      id,
      text,
      statements: ids.flatMap((member) => statements.get(member) ?? []),
    })),
  ];
  const keep = (group: Group): void => {
    const earlier = formed.get(group.joins ?? "");
    if (earlier) earlier.statements = unique([...earlier.statements, ...group.statements]);
    else {
      groups.push(group);
      if (!group.joins) formed.set(`new ${formed.size}`, group);
    }
  };

  const { repeats, fresh } = setRepeatsApart(entriesOf(task.statements), task.settled);
  repeats.forEach(keep);
  for (const entries of batchesOf(fresh, judge)) {
    const settled = nearest(targets(), entries, judge);
    const reply = await judge.model.ask({
      purpose: "merge",
      control: task.control.id,
      prefix: judge.prefix,
      prompt: mergePrompt({ control: task.control, drafts: entries.map(textOf), settled: settled.map(textOf) }),
      schema: mergeSchema(entries.length),
      maxOutputTokens: replyTokens(judge),
    });
    const fault = faultOf(reply, entries);
    if (fault) notes.push(`The merger's reply ${fault}.`);
    else groupsOf(reply, { entries, settled, by: judge.model.name }).forEach(keep);
  }

  const placed = new Set(groups.flatMap((group) => group.statements));
  const left = task.statements.filter(({ id }) => !placed.has(id));
  if (left.length > 0) {
    notes.push(`The text merger placed ${left.length} of ${task.statements.length} statements.`);
    mergeByText({ ...task, statements: left, settled: targets() }).forEach(keep);
  }
  return { groups, notes: unique(notes) };
}

const textOf = ({ text }: { text: string }): string => text;

/** Distinct texts, in an order that says nothing of their runs and is the same however they arrived. */
function entriesOf(statements: Statement[]): Entry[] {
  return Array.from(groupBy(statements, textOf), ([text, same]) => ({
    text,
    statements: same.toSorted((a, b) => (a.id < b.id ? -1 : 1)),
    key: digest(text),
  })).sort((a, b) => (a.key < b.key ? -1 : 1));
}

/** A draft that a settled candidate already holds word for word joins it, whatever a model would say. */
function setRepeatsApart(entries: Entry[], settled: Settled[]): { repeats: Group[]; fresh: Entry[] } {
  const holders = groupBy(
    settled.flatMap((holder) =>
      unique([holder, ...holder.statements].map(textOf)).map((text) => ({ text, id: holder.id })),
    ),
    textOf,
  );
  const repeats = entries.flatMap(({ text, statements }) => {
    const ids = statements.map(({ id }) => id);
    return (holders.get(text) ?? []).map(
      ({ id }): Group => ({ text, lead: ids[0] ?? "", statements: ids, merger: "model", joins: id }),
    );
  });
  return { repeats, fresh: entries.filter(({ text }) => !holders.has(text)) };
}

/** All the settled candidates if they fit the call, else those that most resemble this batch. */
function nearest(settled: Settled[], entries: Entry[], judge: Judge): Settled[] {
  let left = Math.min(judge.room / 5, 16_000);
  if (roughTokens(settled.map(textOf).join("\n")) <= left) return settled;

  const index = indexWordings(settled.map(textOf));
  const alike = entries.flatMap(({ text }) => index.resembling(text)).sort((a, b) => b.similarity - a.similarity);
  return unique([...alike.flatMap((match) => settled[match.index] ?? []), ...settled]).filter(({ text }) => {
    left -= roughTokens(text);
    return left >= 0;
  });
}
