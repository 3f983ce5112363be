import type { Baseline } from "../domain/baseline.js";
import { unique } from "../domain/collections.js";
import { WORDING_FIELDS } from "../domain/decision.js";
import type { Decision } from "../review/decision.js";

type Frozen = Pick<Baseline, "name" | "author" | "revision">;

function standing(log: readonly Decision[]): Decision[] {
  const undone = new Set<number>();
  for (const entry of log) {
    if (entry.kind === "undo") undone.add(entry.decision);
    if (entry.kind === "redo") undone.delete(entry.decision);
  }
  return log.filter(({ number }) => !undone.has(number));
}

/** Accepting a draft unchanged counts as reviewing it, not as writing it. */
const writes = (decision: Decision): boolean =>
  (decision.kind === "add" || decision.kind === "edit" || decision.kind === "accept") &&
  WORDING_FIELDS.some((field) => decision[field] !== undefined);

/** Whoever made a baseline, and whoever wrote or reworded anything for it since the last one that was approved. */
export function authorsOf(name: string, baselines: readonly Frozen[], log: readonly Decision[]): string[] {
  const place = baselines.findIndex((each) => each.name === name);
  const baseline = baselines[place];
  if (!baseline) return [];
  const decisions = standing(log);
  const approved = new Set(decisions.flatMap((each) => (each.kind === "approve" ? each.baseline : [])));
  const since = baselines.slice(0, place).findLast((each) => approved.has(each.name))?.revision ?? 0;
  const written = decisions.filter((each) => each.number > since && each.number <= baseline.revision && writes(each));
  return unique([baseline.author, ...written.map(({ by }) => by)]);
}
