import { groupBy, unique } from "../domain/collections.js";
import type { AcceptedRisk, ControlAccount } from "../domain/specification.js";
import { allExcluded, modelsExclusion, notExcluded, partialTraceOf, rulingOn, traceOf } from "./applicability.js";
import { cachedForAll } from "./cached.js";
import { type Candidate, isUnread } from "./candidate.js";
import { byRequirementId } from "./ids.js";
import { acceptedRisks } from "./risks.js";
import { acceptedIn, isOutdated, type State } from "./state.js";
import { jointCoverOf } from "./traces.js";
import { scopeOf } from "./wording.js";

/** Open or deferred, and meant to be read: not of an excluded control, nor of an earlier version alone. */
export const awaitsReading = (state: State, candidate: Candidate): boolean =>
  isUnread(candidate) && !allExcluded(state, scopeOf(state, candidate).controls) && !isOutdated(state, candidate);

/** For each candidate that awaits reading, the controls that wait for it. */
const waitingControls = cachedForAll((state: State, candidate: Candidate): string[] | undefined =>
  awaitsReading(state, candidate) ? notExcluded(state, scopeOf(state, candidate).controls) : undefined,
);

export const countUnread = (state: State): number => waitingControls(state).filter(Boolean).length;

type ControlStatus = Pick<ControlAccount, "coverage"> & Partial<ControlAccount>;

/** The one definition of a control's status. The first matching case applies. */
function controlStatusOf(
  state: State,
  id: string,
  has: { full: boolean; partial: boolean; unread: boolean; risks: AcceptedRisk[] },
): ControlStatus {
  const ruling = rulingOn(state, id);
  if (ruling?.kind === "not-applicable")
    return { coverage: "not-applicable", reason: ruling.reason, confirmedBy: ruling.by };
  const ruled = { ruledApplicableBy: ruling?.by ?? null };
  if (has.full) return { coverage: "covered", ...ruled };
  const joint = has.partial && jointCoverOf(state.review, id);
  if (joint) return { coverage: "covered", coveredBy: joint.by, ...ruled };
  if (has.unread) return { coverage: "open", ...ruled };
  if (has.risks.length > 0)
    return { coverage: "risk-accepted", reason: unique(has.risks.map(({ reason }) => reason)).join("; "), ...ruled };
  if (has.partial) return { coverage: "open", ...ruled };
  const reason = ruling ? undefined : modelsExclusion(state, id);
  if (reason !== undefined) return { coverage: "not-applicable", reason: reason || null };
  const answers = state.answers.get(id) ?? [];
  const failed = answers.length > 0 && answers.every(({ outcome }) => outcome === "failed");
  return failed ? { coverage: "failed", reason: answers[0]?.reason ?? null, ...ruled } : { coverage: "open", ...ruled };
}

/** Every control as covered, open, not applicable, accepted as a risk or failed. One that left its catalogue stays while it has requirements. */
export function accountForControls(state: State): ControlAccount[] {
  const unread = new Map<string, number>();
  for (const controls of waitingControls(state))
    for (const id of controls ?? []) unread.set(id, (unread.get(id) ?? 0) + 1);
  const traces = groupBy(
    acceptedIn(state).flatMap((candidate) => {
      const [id, partial] = [candidate.requirement ?? "", partialTraceOf(state, candidate)];
      return traceOf(state, candidate).map((control) => ({ control, id, isPartial: partial.includes(control) }));
    }),
    ({ control }) => control,
  );
  const risks = groupBy(
    // Accepting the risk on one requirement does not accept the risk for the rest of its control.
    acceptedRisks(state)
      .filter(({ on }) => on !== "requirement")
      .flatMap((risk) => risk.controls.map((control) => ({ control, risk }))),
    ({ control }) => control,
  );
  return [...state.controls.values()]
    .filter(({ id, scope }) => scope !== "removed" || traces.has(id))
    .map(({ source: _source, scope: _scope, ...control }) => {
      const traced = (traces.get(control.id) ?? []).sort((a, b) => byRequirementId(a.id, b.id));
      const partial = traced.flatMap(({ id, isPartial }) => (isPartial ? id : []));
      return {
        ...control,
        reason: null,
        confirmedBy: null,
        ruledApplicableBy: null,
        requirements: traced.map(({ id }) => id),
        ...(partial.length > 0 && { partial }),
        unread: unread.get(control.id) ?? 0,
        ...controlStatusOf(state, control.id, {
          full: traced.length > partial.length,
          partial: partial.length > 0,
          unread: unread.has(control.id),
          risks: (risks.get(control.id) ?? []).map(({ risk }) => risk),
        }),
      };
    });
}

/** The answers that were given on excerpts, because the description did not fit the model. */
export const countExcerpted = ({ answers }: State): number =>
  [...answers.values()].flat().filter(({ excerpted }) => excerpted).length;
