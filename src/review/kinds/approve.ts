import type { Approval } from "../../domain/baseline.js";
import { ReqfuseError } from "../../domain/errors.js";
import type { Fields } from "../decision-fields.js";
import type { DecisionKind } from "../decision-kind.js";
import { baselineSubject } from "../ids.js";
import { baselineNamed } from "../state.js";

/** By the baseline's name, oldest first. */
export const approvals = (): Map<string, Approval[]> => new Map();

const fields = ({ id }: Fields) => ({ baseline: id, role: id.trim().min(1, "must not be empty") });

/** Whoever decides is the approver. Only an unverified approval can be repeated in the same role. */
export const approve: DecisionKind<typeof fields, { baseline: string }> = {
  fields,
  isRemark: true,
  check(state, request, by) {
    const baseline = baselineNamed(state, request.baseline).name;
    const given = state.review.stateOf(approvals).get(baseline) ?? [];
    // Undoing a second approval would seem to withdraw it, and leave the first in force.
    if (given.some(({ name, role, unverified }) => name === by && role === request.role && !unverified))
      throw new ReqfuseError(`${by} has already approved baseline ${baseline} as ${request.role}.`);
    return { baseline };
  },
  subjects: ({ baseline }) => [baselineSubject(baseline)],
  apply(review, { baseline, role, by: name, at, actor: { unverified } }) {
    const given = review.stateOf(approvals).get(baseline) ?? [];
    const same = given.find((each) => each.name === name && each.role === role);
    if (same && (unverified || !same.unverified)) return;
    const approval = { name, role, at, ...(unverified && { unverified }) };
    review.stateOf(approvals).set(baseline, [...given.filter((each) => each !== same), approval]);
  },
  describe: ({ baseline, role }) => `Approved baseline ${baseline} as ${role}`,
};
