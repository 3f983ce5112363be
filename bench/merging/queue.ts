import type { Group } from "../../src/domain/candidate.js";
import { byId, groupBy } from "../../src/domain/collections.js";
import { displayOrder } from "../../src/fusion/order.js";
import type { Settled } from "../../src/merging/task.js";
import { mergeByText, TUNING } from "../../src/merging/text-merger.js";
import type { Judged } from "./corpus.js";

export interface Read extends Group {
  control: string;
  members: Judged[];
  /** The lead itself. */
  first: Judged;
}

export function withMembers(groups: Group[], statements: Judged[]): Read[] {
  const index = byId(statements);
  return groups.flatMap((group) => {
    const first = index.get(group.lead);
    const members = group.statements.flatMap((id) => index.get(id) ?? []);
    return first ? { ...group, control: first.control, first, members } : [];
  });
}

export function mergeAll(statements: Judged[], { tuning = TUNING, settled = [] as Settled[] } = {}): Read[] {
  const groups = [...groupBy(statements, ({ control }) => control)].flatMap(([id, some]) =>
    mergeByText({ control: { id, text: "" }, statements: some, settled }, tuning),
  );
  return withMembers(groups, statements);
}

/** By votes, with echoes last among equals. This leaves the fusion method out of the comparison. */
export function ordered(reads: Read[], { echoes = true } = {}): Read[] {
  const scores = reads.map(({ members }) => new Set(members.map(({ run }) => run)).size);
  return displayOrder(
    scores,
    reads.map(({ text }) => text),
    { penalties: echoes ? reads.map(({ echo = 0 }) => echo) : [] },
  ).flatMap((row) => reads[row] ?? []);
}
