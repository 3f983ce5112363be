// A person's decision on whether a control applies.

import { ReqfuseError } from "../../domain/errors.js";
import { type ExclusionFindings, hasDrafts, modelsExclusion, rulings, traceOf } from "../applicability.js";
import type { Fields } from "../decision-fields.js";
import { because, type DecisionKind } from "../decision-kind.js";
import { controlSubject } from "../ids.js";
import { controlNamed, editionOf } from "../state.js";

const exclusionFields = ({ id, prose }: Fields) => ({ control: id, reason: prose.optional() });

export const notApplicable: DecisionKind<typeof exclusionFields, ExclusionFindings & { control: string }> = {
  fields: exclusionFields,
  check(state, request) {
    const { id: control, text: controlText } = controlNamed(state, request.control);
    for (const candidate of state.review.candidates.values()) {
      if (candidate.status !== "accepted" || !traceOf(state, candidate).includes(control)) continue;
      throw new ReqfuseError(
        `${candidate.requirement} traces to ${control}. Reject it before you mark the control as not applicable.`,
        { candidate: candidate.id, control },
      );
    }
    const reason = request.reason ?? modelsExclusion(state, control);
    if (!reason)
      throw new ReqfuseError(`Give the reason why ${control} does not apply. An auditor will ask for it.`, { control });
    return { control, reason, controlText, edition: editionOf(state, control), overrules: hasDrafts(state, control) };
  },
  subjects: ({ control }) => [controlSubject(control)],
  apply: (review, decision) => review.stateOf(rulings).set(decision.control, { ...decision, kind: "not-applicable" }),
  describe: (decision) => `Ruled control ${decision.control} not applicable${because(decision)}`,
};

const applicableFields = ({ id }: Fields) => ({ control: id });

export const applicable: DecisionKind<typeof applicableFields, { control: string }> = {
  fields: applicableFields,
  check: (state, { control }) => ({ control: controlNamed(state, control).id }),
  subjects: ({ control }) => [controlSubject(control)],
  apply: (review, decision) => review.stateOf(rulings).set(decision.control, { ...decision, kind: "applicable" }),
  describe: ({ control }) => `Ruled control ${control} applicable`,
};
