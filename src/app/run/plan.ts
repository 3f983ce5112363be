import type { Parameters } from "../../domain/blanks.js";
import type { Control } from "../../domain/catalog.js";
import type { Plan } from "../../domain/records.js";
import type { Run } from "../../domain/statement.js";
import { Briefing } from "../../drafting/briefing.js";
import { CHAINS } from "../../drafting/chain.js";
import { reasonToRedraft } from "../../drafting/redraft.js";
import { roomIn, VIEWPOINT_RESERVE } from "../../drafting/room.js";
import { requirementsPerPage } from "../../drafting/viewpoints/workload.js";
import { contextTokensOf } from "../../models/prices.js";
import { rulingOn } from "../../review/applicability.js";
import { editionOf, isCurrent, type State } from "../../review/state.js";
import type { Store } from "../../store/store.js";
import { isRewrite } from "../change/edits.js";
import { loadState } from "../project/load-state.js";
import { runsThatAnswered, stageRuns } from "./model-runs.js";
import { describeEdits, describeRedrafts } from "./notes.js";
import type { ModelRoles } from "./roles.js";
import { controlsToDraft } from "./steps.js";
import { UNFILED } from "./viewpoint-steps.js";

interface Assignment {
  roles: ModelRoles;
  parameters: Parameters;
  screen: boolean;
  /** Whether the controls are the whole built-in catalogue, which is only a checklist. */
  openScope: boolean;
  /** Redraft every control that was drafted on an earlier description, in place of reading the change. */
  redraftAll: boolean;
}

/** Decides what a run is to do with the sources that the store now has, and stages that. Returns notes for the user. */
export function stagePlan(store: Store, assignment: Assignment): string[] {
  const { roles, parameters, screen, openScope } = assignment;
  const state = loadState(store);
  const controls = controlsToDraft(state.controls.values());
  const modelled = store.fact("systemModel")?.description;
  const assess =
    roles.chain === "viewpoints" &&
    state.review.candidates.size > 0 &&
    !assignment.redraftAll &&
    !(modelled && isRewrite(state.versions, modelled));
  const assessed = assess ? modelled : undefined;
  const redrafts = [...controls, UNFILED].flatMap((control) => {
    const reason = redraftReason(store, state, control, { ...assignment, assessed });
    return reason ? { id: control.id, reason } : [];
  });
  const lastRun = store.fact("plan")?.description;
  // What a change added is still to be drafted if the last run stopped before that.
  const answered = runsThatAnswered(store);
  const isLeft = ({ id, model, afterChange }: Run): boolean =>
    Boolean(afterChange) && !answered.has(id) && roles.runs.some((run) => run.model === model);
  const runs = [...roles.runs, ...store.runs.all().filter(isLeft)];
  const plan: Plan = {
    description: state.versions.current?.version ?? "",
    parameters,
    runs: runs.map(({ id }) => id),
    callsPerAnswer: roles.chain === "viewpoints" ? 1 : CHAINS[roles.chain].calls,
    redrafts: redrafts.map(({ id }) => [id, editionOf(state, id) + 1]),
    merger: roles.merger?.spec.name ?? null,
    critics: roles.critics.map(({ spec }) => spec.name),
    screen,
    openScope,
    assess,
    capacities: capacitiesOf(roles, state),
  };
  stageRuns(store, runs);
  store.setFact("plan", plan);
  return [
    ...describeEdits(state.versions.since(lastRun)),
    ...describeRedrafts(redrafts.filter(({ id }) => id !== UNFILED.id)),
  ];
}

/** How each drafter's limits divide its work, which the count of calls to come rests on. */
function capacitiesOf({ drafters }: ModelRoles, { versions }: State): Plan["capacities"] {
  const briefing = new Briefing(versions.current ?? { title: "", passages: [] });
  return Object.fromEntries(
    drafters.map(({ spec, contextTokens = contextTokensOf(spec) ?? Infinity, replyTokens }) => {
      const { parts, room } = briefing.layout(contextTokens, VIEWPOINT_RESERVE);
      return [spec.name, { parts, perPage: requirementsPerPage(roomIn({ room }, { replyTokens }).reply) }];
    }),
  );
}

function redraftReason(
  store: Store,
  state: State,
  control: Control,
  assignment: Assignment & { assessed?: string | null },
): string | undefined {
  const edition = state.editions.get(control.id);
  const answered = new Set(
    state.answers.get(control.id)?.flatMap(({ run, outcome }) => (outcome === "failed" ? [] : run)),
  );
  const ruling = rulingOn(state, control.id);
  if (!edition || answered.size === 0 || (ruling?.kind === "not-applicable" && ruling.overrules)) return undefined;

  // A further run would vote on another version than the votes that were kept.
  const keeps = !assignment.redraftAll && assignment.roles.runs.every(({ id }) => answered.has(id));
  const drafted = (keeps && edition.keptFor) || edition.description;
  const revision = drafted === assignment.assessed ? undefined : state.versions.since(drafted);
  const statements = store.statements.of(control.id).filter((statement) => isCurrent(state, statement));
  return reasonToRedraft({ edition, statements }, { control, parameters: assignment.parameters, revision });
}
