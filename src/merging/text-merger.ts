import type { Group } from "../domain/candidate.js";
import { overlap } from "../text/overlap.js";
import { conflicts } from "./conflict.js";
import type { MergeTask } from "./task.js";

export function mergeByText({
  statements,
  settled,
}: Pick<MergeTask, "statements" | "settled"> & Partial<MergeTask>): Group[] {
  const groups: Group[] = [];
  for (const { id, text } of statements.toSorted((a, b) => a.text.localeCompare(b.text))) {
    const says = (other: { text: string }, least: number): boolean =>
      other.text === text || (overlap(other.text, text) >= least && !conflicts(other.text, text));
    const joins = settled.find((candidate) => says(candidate, 0.7))?.id;
    const group = groups.find((other) => other.joins === joins && (joins || says(other, 0.55)));
    if (group) group.statements.push(id);
    else groups.push({ text, lead: id, statements: [id], merger: "text", ...(joins && { joins }) });
  }
  return groups;
}
