import type { Approval } from "../../domain/baseline.js";
import type { Fields } from "../decision-fields.js";
import type { DecisionKind } from "../decision-kind.js";
import { baselineSubject } from "../ids.js";
import { baselineNamed } from "../state.js";

/** By the baseline's name, oldest first. */
export const approvals = (): Map<string, Approval[]> => new Map();

const fields = ({ id }: Fields) => ({ baseline: id, role: id.trim().min(1, "must not be empty") });

/** Whoever decides is the approver. To approve twice in one role adds nothing, unless the first was unverified. */
export const approve: DecisionKind<typeof fields, { baseline: string }> = {
  fields,
  isRemark: true,
  check: (state, { baseline }) => ({ baseline: baselineNamed(state, baseline).name }),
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
