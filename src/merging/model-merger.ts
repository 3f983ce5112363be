import { groupBy, unique } from "../domain/collections.js";
import { digest } from "../domain/digest.js";
import { retryIfCutOff, roughTokens } from "../domain/question.js";
import type { Statement } from "../domain/statement.js";
import { textKey } from "../text/same-text.js";
import { relevanceTo } from "../text/search.js";
import { batchesOf, DRAFTS_PER_CALL_ACROSS_CONTROLS, type Judge, replyTokens } from "./batches.js";
import { compareText } from "./drafts.js";
import { FormedGroups } from "./formed-groups.js";
import { mergePrompt, mergeSchema } from "./model-prompt.js";
import { type Entry, faultOf, groupsOf, joinsUnknown } from "./model-reply.js";
import type { Group, MergeTask, Settled } from "./task.js";
import { mergeByText } from "./text-merger.js";

interface Merge {
  groups: Group[];
  /** Where the merge departed from its usual course, and why. */
  notes: string[];
}

const MOST_SETTLED_TOKENS = 16_000;

/**
 * Has a model group, word and judge drafts. Drafts that exceed one call go in batches, each of which may join what the
 * earlier ones formed. The text merger places whatever the model leaves out or answers badly.
 */
export async function mergeByModel(task: MergeTask, judge: Judge): Promise<Merge> {
  const formed = new FormedGroups(task.settled);
  const notes: string[] = [];
  const [only] = task.controls.length === 1 ? task.controls : [];

  async function merge(entries: Entry[]): Promise<void> {
    const settled = nearest(formed.targets(), entries, judge);
    const answered = new Set(entries.map(({ statements }) => statements[0].control));
    const controls = task.openScope ? [] : task.controls.filter(({ id }) => answered.has(id));
    try {
      const reply = await judge.model.ask({
        purpose: "merge",
        control: only?.id,
        prefix: judge.prefix,
        prompt: mergePrompt({ controls, drafts: entries.map(textOf), settled: settled.map(textOf) }),
        schema: mergeSchema(entries.length),
        maxOutputTokens: replyTokens(judge),
      });
      const fault = faultOf(reply, entries);
      if (fault) notes.push(`The merger's reply ${fault}.`);
      else formed.add(groupsOf(reply, { entries, settled, by: judge.model.name }));
      if (!fault && joinsUnknown(reply, settled))
        notes.push("The merger assigned drafts to a candidate that does not exist, so they form a new candidate.");
    } catch (error) {
      retryIfCutOff(error, { canAskLess: entries.length > 1 });
      const half = Math.ceil(entries.length / 2);
      await merge(entries.slice(0, half));
      await merge(entries.slice(half));
    }
  }

  const { repeats, fresh } = setRepeatsApart(entriesOf(task), task.settled);
  formed.add(repeats);
  for (const entries of batchesOf(fresh, judge, only ? undefined : DRAFTS_PER_CALL_ACROSS_CONTROLS))
    await merge(entries);

  const placed = new Set(formed.groups.flatMap(({ statements }) => statements));
  const left = task.statements.filter((statement) => !placed.has(statement));
  if (left.length > 0) {
    notes.push(`The text merger placed ${left.length} of ${task.statements.length} statements.`);
    formed.add(mergeByText({ statements: left, settled: formed.targets() }));
  }
  if (formed.groups.some(({ flags }) => flags)) {
    notes.push(
      "The merger put drafts under a wording that has little in common with them. That is flagged, and they stay in the queue.",
    );
  }
  return { groups: formed.groups, notes: unique(notes) };
}

const textOf = ({ text }: { text: string }): string => text;

/** Distinct texts, by control so that like meets like in a batch, and then in an order that says nothing of their runs. */
function entriesOf({ controls, statements }: MergeTask): Entry[] {
  const places = new Map(controls.map(({ id }, place) => [id, place]));
  const sorted = statements.toSorted((a, b) => compareText(a.text, b.text) || compareText(a.id, b.id));
  return Array.from(groupBy(sorted, ({ text }) => textKey(text)).values(), (same) => {
    const [{ text, control }] = same as [Statement];
    return {
      text,
      statements: same as Entry["statements"],
      place: places.get(control) ?? places.size,
      key: digest(text),
    };
  }).sort((a, b) => a.place - b.place || compareText(a.key, b.key));
}

/** A draft that a settled candidate already holds word for word joins it, and needs no call. */
function setRepeatsApart(entries: Entry[], settled: Settled[]): { repeats: Group[]; fresh: Entry[] } {
  const holders = groupBy(
    settled.flatMap((holder) =>
      unique([holder, ...holder.statements].map(({ text }) => textKey(text))).map((key) => ({ key, id: holder.id })),
    ),
    ({ key }) => key,
  );
  const repeats = entries.flatMap(({ text, statements }) =>
    (holders.get(textKey(text)) ?? []).map(
      ({ id }): Group => ({ text, lead: statements[0], statements, merger: "text", joins: id }),
    ),
  );
  return { repeats, fresh: entries.filter(({ text }) => !holders.has(textKey(text))) };
}

/** All the settled candidates if they fit the call, else those that have most in common with some draft of the batch. */
function nearest(settled: Settled[], entries: Entry[], judge: Judge): Settled[] {
  let left = Math.min(judge.room / 5, MOST_SETTLED_TOKENS);
  if (roughTokens(settled.map(textOf).join("\n")) <= left) return settled;

  const relevance = relevanceTo(settled.map(textOf));
  const scores = entries.map(({ text }) => relevance(text));
  return settled
    .map((candidate, at) => ({ candidate, score: Math.max(...scores.map((row) => row[at] ?? 0)) }))
    .sort((a, b) => b.score - a.score)
    .map(({ candidate }) => candidate)
    .filter(({ text }) => {
      left -= roughTokens(text);
      return left >= 0;
    });
}
