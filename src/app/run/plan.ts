import type { Parameters } from "../../domain/blanks.js";
import type { Plan, ProjectControl } from "../../domain/records.js";
import { CHAINS } from "../../drafting/chain.js";
import { reasonToRedraft } from "../../drafting/redraft.js";
import { rulingOn } from "../../review/applicability.js";
import { editionOf, isCurrent, type State } from "../../review/state.js";
import type { Store } from "../../store/store.js";
import { loadState } from "../project/load-state.js";
import { stageRuns } from "./model-runs.js";
import { describeEdits, describeRedrafts } from "./notes.js";
import type { ModelRoles } from "./roles.js";
import { controlsToDraft } from "./steps.js";

interface Assignment {
  roles: ModelRoles;
  parameters: Parameters;
  screen: boolean;
  /** Also redraft the controls whose votes an earlier release kept through an edit. */
  redraftAll: boolean;
}

/** Decides what a run is to do with the sources that the store now has, and stages that. Returns notes for the user. */
export function stagePlan(store: Store, assignment: Assignment): string[] {
  const { roles, parameters, screen } = assignment;
  const state = loadState(store);
  const controls = controlsToDraft(state.controls.values());
  const redrafts = controls.flatMap((control) => {
    const reason = redraftReason(store, state, control, assignment);
    return reason ? { id: control.id, reason } : [];
  });
  const lastRun = store.fact("plan")?.description;
  const plan: Plan = {
    description: state.versions.current?.version ?? "",
    parameters,
    runs: roles.runs.map(({ id }) => id),
    callsPerAnswer: CHAINS[roles.chain].calls,
    redrafts: redrafts.map(({ id }) => [id, editionOf(state, id) + 1]),
    merger: roles.merger?.spec.name ?? null,
    critics: roles.critics.map(({ spec }) => spec.name),
    screen,
  };
  stageRuns(store, roles.runs);
  store.setFact("plan", plan);
  return [...describeEdits(state.versions.since(lastRun)), ...describeRedrafts(redrafts)];
}

function redraftReason(
  store: Store,
  state: State,
  control: ProjectControl,
  assignment: Assignment,
): string | undefined {
  const edition = state.editions.get(control.id);
  const answered = new Set(
    state.answers.get(control.id)?.flatMap(({ run, outcome }) => (outcome === "failed" ? [] : run)),
  );
  const ruling = rulingOn(state, control.id);
  if (!edition || answered.size === 0 || (ruling?.kind === "not-applicable" && ruling.overrules)) return undefined;

  // A further run would vote on another version than the votes that were kept.
  const keeps = !assignment.redraftAll && assignment.roles.runs.every(({ id }) => answered.has(id));
  const revision = state.versions.since((keeps && edition.keptFor) || edition.description);
  const statements = store.statements.of(control.id).filter((statement) => isCurrent(state, statement));
  return reasonToRedraft({ edition, statements }, { control, parameters: assignment.parameters, revision });
}
