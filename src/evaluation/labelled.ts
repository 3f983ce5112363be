import { ReqfuseError } from "../domain/errors.js";
import type { Run } from "../domain/statement.js";
import { UNLABELLED, type VoteTable } from "../domain/votes.js";

/** Agreement and the perturbation take time in step with the square of this. */
const MAX_RUNS = 500;

/** A configuration fixes its model, so two models' "base" configurations are not one. */
function withOwnConfigurations(runs: Run[]): Run[] {
  const shared = runs.some((a) => runs.some((b) => a.configuration === b.configuration && a.model !== b.model));
  return shared ? runs.map((run) => ({ ...run, configuration: `${run.model} ${run.configuration}` })) : runs;
}

/** The part of a table that can be evaluated. An unlabelled candidate is left out, never taken as hallucinated. */
export function labelledPart(table: VoteTable): VoteTable {
  const { labels, controls, evidence } = table;
  const width = table.runs.length;
  if (width === 0) throw new ReqfuseError("There are no runs to evaluate. Draft or import some first.");
  if (width > MAX_RUNS) {
    throw new ReqfuseError(`${width} runs are over the limit of ${MAX_RUNS} for an evaluation. Leave some out.`, {
      code: "limit",
    });
  }
  const rows = [...labels.keys()].filter((row) => labels[row] !== UNLABELLED);
  if (rows.length === 0) {
    throw new ReqfuseError(
      "No candidate is labelled, so there is nothing to measure against. " +
        'Accept or reject some, or give the vote table a "label" column of "valid" and "hallucinated".',
    );
  }
  const runs = withOwnConfigurations(table.runs);
  if (rows.length === labels.length) return { ...table, runs };
  const votes = new Int8Array(rows.length * width);
  for (const [at, row] of rows.entries()) votes.set(table.votes.subarray(row * width, (row + 1) * width), at * width);
  return {
    candidates: rows.map((row) => table.candidates[row] ?? ""),
    controls: controls && rows.map((row) => controls[row] ?? ""),
    runs,
    votes,
    labels: labels.filter((label) => label !== UNLABELLED),
    evidence: evidence?.filter((_, row) => labels[row] !== UNLABELLED),
  };
}
