// The decisions on which controls a requirement meets.

import type { Signature } from "../../domain/decision.js";
import { ReqfuseError } from "../../domain/errors.js";
import type { Extent } from "../../domain/reuse.js";
import { formatList } from "../../domain/wording.js";
import { partialTraceOf, requireApplicable, traceOf } from "../applicability.js";
import { type Basis, controlTexts } from "../basis.js";
import type { Candidate } from "../candidate.js";
import type { Decision } from "../decision.js";
import type { Fields } from "../decision-fields.js";
import {
  because,
  candidatesIn,
  type DecisionKind,
  type OnCandidate,
  recordOf,
  requirementSeen,
  toCandidate,
} from "../decision-kind.js";
import { controlSubject, labelOf } from "../ids.js";
import { proposalFor } from "../mappings.js";
import { controlNamed } from "../state.js";
import { type JointCover, jointCovers } from "../traces.js";

type OnTrace = OnCandidate & { control: string; reason?: string };

/**
 * From now on only the person's decision determines whether it traces to the control, whatever it was drafted or merged
 * under.
 */
function setTrace(candidate: Candidate, { control, by, reason, number }: OnTrace & Signature, extent: Extent | null) {
  const { settled, duplicates } = candidate;
  candidate.settled = { ...settled, controls: settled?.controls?.filter((id) => id !== control) };
  candidate.duplicates = duplicates.map(({ id, controls: { [control]: _, ...controls } }) => ({ id, controls }));
  candidate.traces = new Map(candidate.traces).set(control, { extent, by, reason, decision: number });
}

const isOnAnotherControl = ({ control }: OnTrace, earlier: Decision): boolean =>
  (earlier.kind === "trace" || earlier.kind === "untrace") && earlier.control !== control;

const untraceFields = ({ candidate, id, openReason }: Fields) => ({ ...candidate, control: id, reason: openReason });

const traceFields = (fields: Fields) => ({
  ...untraceFields(fields),
  /** It meets only a part of the control. Default: as was proposed, and otherwise the whole. */
  partial: fields.flag,
});

export interface TraceFindings extends OnTrace {
  partial: boolean;
  texts: Basis["controls"];
  /** The model whose mapping this confirms. */
  proposedBy?: string;
}

export const trace: DecisionKind<typeof traceFields, TraceFindings> = {
  fields: traceFields,
  check(state, request) {
    const candidate = requirementSeen(state, request);
    const { id: control } = controlNamed(state, request.control);
    requireApplicable(state, [control]);
    const proposal = proposalFor(state, candidate, control);
    const proposed = proposal?.extent === "partial";
    const { partial = proposed } = request;
    if (traceOf(state, candidate).includes(control) && partialTraceOf(state, candidate).includes(control) === partial)
      throw new ReqfuseError(`${candidate.requirement} traces to ${control} already.`, {
        candidate: candidate.id,
        control,
      });
    return {
      ...recordOf(state, candidate),
      control,
      partial,
      reason: request.reason ?? ((partial === proposed && proposal?.reason) || undefined),
      texts: controlTexts(state, [control]),
      proposedBy: proposal?.model,
    };
  },
  subjects: candidatesIn,
  apply: toCandidate((candidate, decision) => {
    setTrace(candidate, decision, decision.partial ? "partial" : "full");
    const { basis } = candidate;
    if (basis) candidate.basis = { ...basis, controls: { ...basis.controls, ...decision.texts } };
  }),
  describe({ control, partial, proposedBy, ...decision }) {
    const confirms = proposedBy ? `, as proposed by ${proposedBy}` : "";
    return `Traced ${labelOf(decision)} to ${control}${partial ? " in part" : ""}${confirms}${because(decision)}`;
  },
  independentOf: isOnAnotherControl,
};

export const untrace: DecisionKind<typeof untraceFields, OnTrace & { wasTraced: boolean }> = {
  fields: untraceFields,
  check(state, request) {
    const candidate = requirementSeen(state, request);
    const { id: control } = controlNamed(state, request.control);
    const wasTraced = traceOf(state, candidate).includes(control);
    if (wasTraced || proposalFor(state, candidate, control))
      return { ...recordOf(state, candidate), control, reason: request.reason, wasTraced };
    throw new ReqfuseError(`${candidate.requirement} neither traces to ${control} nor is mapped to it.`, {
      candidate: candidate.id,
      control,
    });
  },
  subjects: candidatesIn,
  apply: toCandidate((candidate, decision) => setTrace(candidate, decision, null)),
  describe: ({ control, wasTraced, ...decision }) =>
    wasTraced
      ? `Untraced ${labelOf(decision)} from ${control}${because(decision)}`
      : `Declined the mapping of ${labelOf(decision)} to ${control}${because(decision)}`,
  independentOf: isOnAnotherControl,
};

const coveredFields = ({ id, ids, openReason }: Fields) => ({
  control: id,
  /** The requirements that the person saw as its parts. The decision is refused if it has others now. */
  requirements: ids.optional(),
  reason: openReason,
});

export const covered: DecisionKind<
  typeof coveredFields,
  Pick<JointCover, "parts"> & { control: string; requirements: string[] }
> = {
  fields: coveredFields,
  check(state, request) {
    const { id: control } = controlNamed(state, request.control);
    const traced = [...state.review.candidates.values()].filter(
      (candidate) => candidate.status === "accepted" && partialTraceOf(state, candidate).includes(control),
    );
    if (traced.length === 0)
      throw new ReqfuseError(`No requirement traces to ${control} in part. Trace some to it first.`, { control });
    const requirements = traced.map(({ requirement = "" }) => requirement).sort();
    const [yours, theirs] = [(request.requirements?.toSorted() ?? requirements).join(", "), requirements.join(", ")];
    if (yours !== theirs) {
      const message = `The requirements that trace to ${control} have changed. Look at them again before you decide.`;
      throw new ReqfuseError(message, { code: "conflict", control, yours, theirs });
    }
    const parts = traced.map(({ id, traces }) => ({ candidate: id, decision: traces?.get(control)?.decision ?? 0 }));
    return { control, requirements, parts };
  },
  subjects: ({ control }) => [controlSubject(control)],
  apply: (review, { control, by, reason, parts }) => review.stateOf(jointCovers).set(control, { by, reason, parts }),
  describe: (decision) =>
    `Ruled control ${decision.control} covered by ${formatList(decision.requirements)}${because(decision)}`,
};
