import { z } from "zod";
import type { Baseline } from "../../domain/baseline.js";
import { ReqfuseError } from "../../domain/errors.js";
import { parseInput } from "../../domain/parse-input.js";
import type { Specification } from "../../domain/specification.js";
import type { SpecificationDiff } from "../../domain/specification-diff.js";
import { findBaseline, type State } from "../../review/state.js";
import { diffOf } from "../../specification/diff.js";
import { differences } from "../../specification/differences.js";
import { frozenSpecification, pack, unpack } from "../../specification/frozen.js";
import { unsettledIn } from "../../specification/readiness.js";
import { unansweredThreats } from "../../specification/threats.js";
import type { Store } from "../../store/store.js";
import { currentUser } from "./decisions.js";

export interface BaselineOptions {
  /** Its author. Default: the operating system's user. */
  by?: string;
  /** What it is for, or what has changed. It goes into the revision history. */
  summary?: string;
}

const requestSchema = z.object({
  name: z
    .string()
    .trim()
    .min(1, "must not be empty")
    .max(100, "must not exceed 100 characters")
    .regex(/^\P{C}*$/u, "must be one line of printable text"),
  summary: z.string().trim().max(2000, "must not exceed 2,000 characters").optional(),
});

/** Stores the specification under a name. Call it inside a write. */
export function freeze(
  { store, state, specification }: { store: Store; state: State; specification: Specification },
  { by, ...request }: BaselineOptions & { name: string },
): Baseline {
  const { name, summary } = parseInput(requestSchema, request, "The baseline");
  const taken = findBaseline(state, name);
  if (taken)
    throw new ReqfuseError(
      `There is a baseline "${taken.name}" already, and a baseline never changes. Choose another name.`,
      { code: "conflict" },
    );
  const last = state.baselines.at(-1);
  const { added, changed, retired } = differences(
    last ? unpack(last) : { ...specification, requirements: [] },
    specification,
  );
  const at = new Date().toISOString();
  const baseline = {
    name,
    author: by?.trim() || currentUser(),
    at,
    summary: summary || null,
    revision: state.review.revision,
    counts: {
      requirements: specification.requirements.length,
      added: added.length,
      changed: changed.length,
      retired: retired.length,
    },
    unsettled: unsettledIn(specification, { unanswered: unansweredThreats(specification), at }),
  };
  store.baselines.put([{ ...baseline, frozen: pack({ ...specification, revisions: [] }) }]);
  return { ...baseline, approvals: [] };
}

export function diffFrom(state: State, name: string, newer: Specification): SpecificationDiff {
  const older = frozenSpecification(state, name);
  if (newer.revisions.length < older.revisions.length)
    throw new ReqfuseError(
      `${older.baseline.name} was made after ${newer.baseline?.name}. Name the older baseline first.`,
    );
  return diffOf(older, newer, state);
}
