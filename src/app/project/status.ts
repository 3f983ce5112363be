import type { Unsettled } from "../../domain/baseline.js";
import { type CatalogCounts, countByCatalog } from "../../domain/catalog-coverage.js";
import type { VerificationStatus } from "../../domain/evidence.js";
import type { Spending } from "../../domain/records.js";
import type { ControlAccount, Specification } from "../../domain/specification.js";
import { plural } from "../../domain/wording.js";
import { agentSuggestions } from "../../review/agent-suggestions.js";
import { lapsedExclusions } from "../../review/applicability.js";
import { accountForControls, countExcerpted } from "../../review/coverage.js";
import { openMappings } from "../../review/mappings.js";
import { acceptedRisks } from "../../review/risks.js";
import { answeringRuns, type State } from "../../review/state.js";
import { accountForSystem, type ThreatAccount, uncoveredThreats } from "../../review/system-coverage.js";
import { systemModelOf } from "../../review/system-model.js";
import { parametersOf } from "../../review/wording.js";
import { unsettledIn } from "../../specification/readiness.js";
import { countCandidates, requirementConditions } from "../../specification/requirements.js";
import type { Store } from "../../store/store.js";
import { hasUndraftedChange } from "../change/undrafted.js";
import { ALL_CONTROLS } from "../merge/scope.js";
import { type Calls, callsOf } from "../run/calls.js";
import { stepsOutstanding } from "../run/steps.js";
import { unfinishedRuns } from "../run/unfinished-runs.js";

type Counts = Specification["review"];

export interface ProjectStatus extends Counts, Calls {
  statements: number;
  runs: number;
  /** Those of the rejected that were retired as requirements. */
  retired: number;
  spending: Spending;
  controls: ControlAccount[];
  catalogs: CatalogCounts[];
  /** How many mappings wait for a person. */
  mappings: number;
  /** The threats with no accepted requirement, the most severe first. */
  uncoveredThreats: ThreatAccount[];
  stale: { requirement: string; candidate: string; changes: string[] }[];
  unsettled: Unsettled;
  /** By id, for the requirements that have passing or failing evidence. */
  verification: Record<string, VerificationStatus>;
  /** Agents' suggestions that wait for a person. */
  suggestions: number;
  /** Notes on fallbacks and other unusual events during the work. */
  notes: string[];
}

export function statusOf(store: Store, state: State): ProjectStatus {
  const passes = store.passes.all();
  const steps = stepsOutstanding(store, state);
  const { calls, failures } = callsOf(store, steps);
  const merging = passes.flatMap(({ control, notes }) =>
    notes.map((note) => (control === ALL_CONTROLS.id ? note : `${control}: ${note}`)),
  );
  const requirements = requirementConditions(state);
  const [controls, review] = [accountForControls(state), countCandidates(state)];
  const threats = uncoveredThreats(accountForSystem(state));
  const stale = requirements.flatMap(({ id, candidate, stale: changes }) =>
    changes.length > 0 ? { requirement: id, candidate, changes } : [],
  );
  return {
    calls,
    statements: state.statements.size,
    ...review,
    retired: [...state.review.candidates.values()].filter(({ decided }) => decided?.retired).length,
    runs: answeringRuns(state).length,
    spending: store.replies.spending(),
    failures,
    controls,
    catalogs: countByCatalog(controls),
    mappings: openMappings(state).length,
    uncoveredThreats: threats,
    stale,
    verification: Object.fromEntries(
      requirements.flatMap(({ id, verificationStatus }) =>
        verificationStatus === "unverified" ? [] : [[id, verificationStatus]],
      ),
    ),
    unsettled: unsettledIn(
      {
        requirements,
        controls,
        review,
        system: { unassessed: state.unassessed, undrafted: hasUndraftedChange(store, state) },
        production: { unfinishedRuns: unfinishedRuns(store, steps) },
        parameters: parametersOf(state),
        risks: acceptedRisks(state),
        systemModel: systemModelOf(state),
      },
      { unanswered: threats.filter(({ riskAccepted }) => !riskAccepted), at: new Date().toISOString() },
    ),
    suggestions: agentSuggestions(state).filter(({ status }) => status === "waiting").length,
    notes: [...merging, ...lapsedRulings(state), ...versionNotes(state)],
  };
}

function lapsedRulings(state: State): string[] {
  return lapsedExclusions(state).map(
    (control) =>
      `${control} was marked not applicable, but the control or the description has changed since. Decide on it again.`,
  );
}

function versionNotes(state: State): string[] {
  const { editions, versions } = state;
  const earlier = [...editions.values()].filter(
    ({ control, description }) => state.controls.has(control) && versions.since(description),
  ).length;
  const excerpted = countExcerpted(state);
  return [
    // The next run assesses the change and keeps the votes, so a redraft would be the wrong advice.
    !state.unassessed &&
      earlier > 0 &&
      `The votes on ${plural(earlier, "control")} were cast on an earlier version of the description. A redraft would replace them.`,
    excerpted > 0 &&
      `For ${plural(excerpted, "answer")} the description did not fit the model, which saw an outline and the passages nearest to the control.`,
  ].filter((note) => note !== false);
}
