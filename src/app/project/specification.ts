import type { Control } from "../../domain/catalog.js";
import { groupBy, unique } from "../../domain/collections.js";
import { placeOf } from "../../domain/description.js";
import { passName } from "../../domain/records.js";
import type { Specification } from "../../domain/specification.js";
import { scopeNotesOf } from "../../review/corrections.js";
import { accountForControls, countExcerpted } from "../../review/coverage.js";
import { systemNameOf } from "../../review/kinds/name-system.js";
import { acceptedRisks } from "../../review/risks.js";
import { answeringRuns, type State } from "../../review/state.js";
import { systemModelOf } from "../../review/system-model.js";
import { unverifiedNames } from "../../review/unverified.js";
import { parametersOf } from "../../review/wording.js";
import { baselinesOf } from "../../specification/frozen.js";
import { countCandidates, requirementsOf } from "../../specification/requirements.js";
import { retiredRequirements } from "../../specification/retired.js";
import type { Store } from "../../store/store.js";
import { publishedIdOf } from "../catalogs/reconcile.js";
import { editsSince } from "../change/edits.js";
import { hasUndraftedChange } from "../change/undrafted.js";
import { isAddition } from "../description/additions.js";
import { stepsOutstanding } from "../run/steps.js";
import { unfinishedRuns } from "../run/unfinished-runs.js";

function catalogsOf(store: Store, controls: Control[]): Specification["catalogs"] {
  const own = groupBy(controls, ({ catalogName }) => catalogName);
  return store.catalogs.all().flatMap(({ name, listed }) => {
    const considered = new Set(own.get(name)?.map(publishedIdOf));
    return listed ? { name, size: listed.length, notConsidered: listed.filter((id) => !considered.has(id)) } : [];
  });
}

function unreadChanges(store: Store, { versions }: State): string[] {
  const edits = editsSince(versions, store.fact("systemModel")?.description ?? "");
  return unique(edits.flatMap(({ before, after = before }) => (after ? placeOf(after) : [])));
}

export function specificationOf(store: Store, state: State, method: string): Specification {
  const { id = "", createdAt = "" } = store.fact("identity") ?? {};
  const description = state.versions.current;
  const passes = unique(
    store.passes.all().flatMap(({ name, failure }) => (failure === undefined ? [name] : [])),
  ).sort();
  const models = (purpose: string): string[] =>
    passes.filter((name) => name.startsWith(purpose)).map((name) => name.slice(purpose.length));
  const byText = [...state.review.candidates.values()].some(({ origin }) => origin === "text");
  const controls = accountForControls(state);
  const excerpted = countExcerpted(state);
  const unfinished = unfinishedRuns(store, stepsOutstanding(store, state));
  return {
    format: 1,
    project: id,
    system: {
      title: systemNameOf(state),
      files: unique(description?.passages.flatMap((passage) => (isAddition(passage) ? [] : passage.file)) ?? []),
      version: description?.version ?? "",
      ...(state.unassessed && { unassessed: true, changedAt: unreadChanges(store, state) }),
      ...(hasUndraftedChange(store, state) && { undrafted: true }),
    },
    updatedAt: state.review.log.findLast(({ kind }) => kind !== "suggest" && kind !== "dismiss")?.at ?? createdAt,
    parameters: parametersOf(state),
    baseline: null,
    revisions: baselinesOf(state),
    unverifiedNames: unverifiedNames(state.review),
    retired: retiredRequirements(state.review, state.baselines),
    risks: acceptedRisks(state),
    requirements: requirementsOf(state),
    controls,
    catalogs: catalogsOf(store, controls),
    systemModel: structuredClone(systemModelOf(state)),
    scopeNotes: scopeNotesOf(state.review),
    review: countCandidates(state),
    production: {
      runs: answeringRuns(state).map(({ id, model, configuration, viewpoint }) => ({
        id,
        model,
        configuration,
        viewpoint,
      })),
      mergers: [...models(passName("merge", "")), ...(byText ? ["text"] : [])],
      critics: models(passName("critique", "")),
      method,
      statements: state.statements.size,
      ...(unfinished.length > 0 && { unfinishedRuns: unfinished }),
      ...(excerpted > 0 && { excerpted }),
    },
  };
}
