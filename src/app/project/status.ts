import { groupBy } from "../../domain/collections.js";
import { passName } from "../../domain/records.js";
import type { ControlAccount, Specification } from "../../domain/specification.js";
import { plural } from "../../domain/wording.js";
import { accountForControls, rulingOn } from "../../review/coverage.js";
import { changesUnder } from "../../review/grounds.js";
import { countCandidates } from "../../review/requirements.js";
import { editionOf, isCurrent, type State } from "../../review/state.js";
import type { Spending } from "../../store/replies.js";
import type { Store } from "../../store/store.js";

type Counts = Specification["review"];

export interface Failure {
  control: string;
  /** The run's id, or the merge or critique. */
  call: string;
  reason: string;
}

export interface ProjectStatus extends Counts {
  calls: { done: number; failed: number; pending: number };
  statements: number;
  runs: number;
  /** Over every reply that the project ever received. */
  spending: Spending;
  failures: Failure[];
  controls: ControlAccount[];
  stale: { requirement: string; candidate: string; changes: string[] }[];
  /** Where the work departed from its usual course. */
  notes: string[];
}

export function statusOf(store: Store, state: State): ProjectStatus {
  const { calls, failures, notes } = callsOf(store, state);
  const stale = [...state.review.candidates.values()].flatMap((candidate) => {
    const changes = changesUnder(state, candidate).map(({ summary }) => summary);
    return changes.length > 0 ? [{ requirement: candidate.requirement ?? "", candidate: candidate.id, changes }] : [];
  });
  return {
    calls,
    statements: state.statements.size,
    ...countCandidates(state),
    runs: state.runs.length,
    spending: store.replies.spending(),
    failures,
    controls: accountForControls(state),
    stale,
    notes: [...notes, ...versionNotes(state)],
  };
}

/** The calls behind the latest edition of each control, and those that the last `run` has still to make. */
function callsOf(store: Store, state: State): Pick<ProjectStatus, "calls" | "failures" | "notes"> {
  const plan = store.fact("plan");
  const planned = new Set(plan?.runs);
  const redrafts = new Map(plan?.redrafts);
  const passNames = [
    ...(plan?.merger ? [passName("merge", plan.merger)] : []),
    ...(plan?.critics ?? []).map((critic) => passName("critique", critic)),
  ];
  const passes = groupBy(store.passes.all(), ({ control }) => control);
  const withDrafts = new Set(
    [...state.statements.values()].filter((statement) => isCurrent(state, statement)).map(({ control }) => control),
  );
  const failures: Failure[] = [];
  const notes: string[] = [];
  let [done, pending] = [0, 0];

  for (const { id: control, scope, text } of state.controls.values()) {
    const answers = state.answers.get(control) ?? [];
    const passed = passes.get(control) ?? [];
    for (const { calls } of [...answers, ...passed, state.screenings.get(control) ?? { calls: 0 }]) done += calls;
    for (const pass of passed) notes.push(...pass.notes.map((note) => `${control}: ${note}`));
    for (const { name, failure } of passed) {
      if (failure !== undefined && (!plan || passNames.includes(name)))
        failures.push({ control, call: name, reason: failure });
    }

    const ruling = rulingOn(state, control);
    const setAside = ruling ? ruling.kind === "not-applicable" : state.screenings.get(control)?.applies === false;
    if (!plan || scope !== "selected" || !text || setAside) continue;
    const superseded = (redrafts.get(control) ?? 0) > editionOf(state, control);
    const own = superseded ? [] : answers.filter(({ run }) => planned.has(run));
    for (const { run, outcome, reason = "" } of own)
      if (outcome === "failed") failures.push({ control, call: run, reason });
    const unanswered = planned.size - own.length;
    const toPass = passNames.filter((name) => unanswered > 0 || !passed.some((pass) => pass.name === name));
    const drafted = unanswered > 0 || withDrafts.has(control);
    pending += unanswered * plan.callsPerAnswer + (drafted ? toPass.length : 0);
  }
  return { calls: { done, failed: failures.length, pending }, failures, notes };
}

function versionNotes({ editions, versions, answers }: State): string[] {
  const earlier = [...editions.values()].filter(
    ({ description }) => description && description !== versions.current?.version,
  ).length;
  const excerpted = [...answers.values()].flat().filter((answer) => answer.excerpted).length;
  return [
    earlier > 0 &&
      `The votes on ${plural(earlier, "control")} were cast on an earlier version of the description. "reqfuse run --dry-run" says which need a redraft.`,
    excerpted > 0 &&
      `For ${plural(excerpted, "answer")} the description did not fit the model, which saw an outline and the passages nearest to the control.`,
  ].filter((note) => note !== false);
}
