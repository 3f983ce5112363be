import { groupBy } from "../domain/collections.js";
import type { ProjectControl } from "../domain/records.js";
import type { ControlAccount } from "../domain/specification.js";
import { isUnread, traceOf } from "./candidate.js";
import type { Ruling } from "./review.js";
import { editionOf, isOutdated, type State } from "./state.js";

export const hasDrafts = ({ answers }: State, id: string): boolean =>
  answers.get(id)?.some(({ outcome }) => outcome === "drafted") ?? false;

/** The analyst's ruling on a control, unless the control has changed since, or a redraft is the first to find that it applies. */
export function rulingOn(state: State, id: string): Ruling | undefined {
  const ruling = state.review.rulings.get(id);
  if (ruling?.kind !== "not-applicable") return ruling;
  const reworded = ruling.controlText !== "" && ruling.controlText !== state.controls.get(id)?.text;
  const redrafted = !ruling.overrules && ruling.edition !== editionOf(state, id) && hasDrafts(state, id);
  return reworded || redrafted ? undefined : ruling;
}

/** The analyst's ruling that a control does not apply, while it stands. */
export function exclusionOf(state: State, id: string): Extract<Ruling, { kind: "not-applicable" }> | undefined {
  const ruling = rulingOn(state, id);
  return ruling?.kind === "not-applicable" ? ruling : undefined;
}

/** The models' reason for setting a control aside, if the screening did, or every run that answered it. */
export function modelsExclusion(state: State, id: string): string | undefined {
  const answers = (state.answers.get(id) ?? []).filter(({ outcome }) => outcome !== "failed");
  const screening = state.screenings.get(id);
  if (answers.length === 0) return screening?.applies === false ? screening.reason : undefined;
  if (hasDrafts(state, id)) return undefined;
  const caveat = answers.every(({ excerpted }) => excerpted) ? " (Judged on excerpts of the description.)" : "";
  // Sorted, so that the reason does not depend on which run answered first.
  return answers
    .map(({ reason = "" }) => (reason + caveat).trim())
    .sort((a, b) => b.length - a.length || (a < b ? -1 : 1))[0];
}

/** Every control as covered, open, not applicable or failed. One that left its catalogue stays while it has requirements. */
export function accountForControls(state: State): ControlAccount[] {
  const candidates = [...state.review.candidates.values()];
  const unread = groupBy(candidates.filter(isUnread), ({ control }) => control);
  const traces = groupBy(
    candidates
      .filter(({ status }) => status === "accepted")
      .flatMap((candidate) => traceOf(candidate).map((control) => ({ control, id: candidate.requirement ?? "" }))),
    ({ control }) => control,
  );

  function standing({ id }: ProjectControl): Pick<ControlAccount, "coverage"> & Partial<ControlAccount> {
    if (traces.has(id)) return { coverage: "covered" };
    const ruling = rulingOn(state, id);
    if (ruling?.kind === "not-applicable")
      return { coverage: "not-applicable", reason: ruling.reason, confirmedBy: ruling.by };
    if (unread.get(id)?.some((candidate) => !isOutdated(state, candidate))) return { coverage: "open" };
    const reason = ruling ? undefined : modelsExclusion(state, id);
    if (reason !== undefined) return { coverage: "not-applicable", reason: reason || null };
    const answers = state.answers.get(id) ?? [];
    const failed = answers.length > 0 && answers.every(({ outcome }) => outcome === "failed");
    return failed ? { coverage: "failed", reason: answers[0]?.reason ?? null } : { coverage: "open" };
  }

  return [...state.controls.values()]
    .filter(({ id, scope }) => scope !== "removed" || traces.has(id))
    .map((control) => {
      const { source: _source, scope: _scope, ...published } = control;
      return {
        ...published,
        reason: null,
        confirmedBy: null,
        requirements: (traces.get(control.id) ?? []).map(({ id }) => id).sort(byRequirementId),
        unread: unread.get(control.id)?.length ?? 0,
        ...standing(control),
      };
    });
}

export const byRequirementId = (a: string, b: string): number => a.length - b.length || (a < b ? -1 : 1);

/** The answers that were given on excerpts, because the description did not fit the model. */
export const countExcerpted = ({ answers }: State): number =>
  [...answers.values()].flat().filter(({ excerpted }) => excerpted).length;
