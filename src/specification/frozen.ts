import { gunzipSync, gzipSync } from "node:zlib";
import type { Baseline, StoredBaseline } from "../domain/baseline.js";
import type { Specification } from "../domain/specification.js";
import { approvals } from "../review/kinds/approve.js";
import { baselineNamed, type State } from "../review/state.js";
import { unverifiedNames } from "../review/unverified.js";

export const pack = (specification: Specification): string =>
  gzipSync(JSON.stringify(specification)).toString("base64");

export const unpack = ({ frozen }: StoredBaseline): Specification =>
  JSON.parse(gunzipSync(Buffer.from(frozen, "base64")).toString());

/** Oldest first, each with its approvals so far. */
export const baselinesOf = ({ baselines, review }: State): Baseline[] =>
  baselines.map(({ frozen: _frozen, ...baseline }) => ({
    ...baseline,
    approvals: review.stateOf(approvals).get(baseline.name) ?? [],
  }));

/** The specification as it was frozen. Only its approvals, and which names are verified, are of today. */
export function frozenSpecification(state: State, name: string): Specification & { baseline: Baseline } {
  const stored = baselineNamed(state, name);
  const revisions = baselinesOf(state).slice(0, state.baselines.indexOf(stored) + 1);
  return {
    ...unpack(stored),
    baseline: revisions.at(-1) as Baseline,
    revisions,
    unverifiedNames: unverifiedNames(state.review, stored.revision),
  };
}
