import { groupBy } from "../../domain/collections.js";
import { type Pass, type Plan, type ProjectControl, passName, SCREENING } from "../../domain/records.js";
import { rulingOn } from "../../review/coverage.js";
import { editionOf, isCurrent, type State } from "../../review/state.js";
import type { Store } from "../../store/store.js";

interface Failure {
  control: string;
  /** The run's id, or the screening, merge or critique. */
  call: string;
  reason: string;
}

export interface Calls {
  calls: { done: number; failed: number; pending: number };
  failures: Failure[];
}

const passesOf = ({ merger, critics }: Plan): string[] => [
  ...(merger ? [passName("merge", merger)] : []),
  ...critics.map((critic) => passName("critique", critic)),
];

function isToDraft(state: State, { id, scope, text }: ProjectControl): boolean {
  const ruling = rulingOn(state, id);
  const setAside = ruling ? ruling.kind === "not-applicable" : state.screenings.get(id)?.applies === false;
  return scope === "selected" && text !== "" && !setAside;
}

/** The calls behind the latest edition of each control, and those that the last `run` failed at or has yet to make. */
export function callsOf(store: Store, state: State, passes: Pass[]): Calls {
  const finished = [...[...state.answers.values()].flat(), ...passes, ...state.screenings.values()];
  const done = finished.reduce((sum, { calls }) => sum + calls, 0);

  const plan = store.fact("plan");
  const wanted = plan && [...passesOf(plan), ...(plan.screen ? [SCREENING] : [])];
  const failures = passes.flatMap(({ control, name, failure }): Failure[] =>
    failure !== undefined && (wanted?.includes(name) ?? true) ? [{ control, call: name, reason: failure }] : [],
  );
  if (!plan) return { calls: { done, failed: failures.length, pending: 0 }, failures };

  const [runs, redrafts] = [new Set(plan.runs), new Map(plan.redrafts)];
  const passed = groupBy(passes, ({ control }) => control);
  const drafted = new Set<string>();
  for (const statement of state.statements.values()) if (isCurrent(state, statement)) drafted.add(statement.control);

  let pending = 0;
  for (const { id: control } of [...state.controls.values()].filter((each) => isToDraft(state, each))) {
    const target = redrafts.get(control) ?? 0;
    const answers =
      target > editionOf(state, control)
        ? store.answers.of(control).filter(({ edition }) => edition === target)
        : (state.answers.get(control) ?? []);
    const planned = answers.filter(({ run }) => runs.has(run));
    for (const { run, outcome, reason = "" } of planned) {
      if (outcome === "failed") failures.push({ control, call: run, reason });
    }
    const unanswered = runs.size - planned.length;
    const isDue = (name: string): boolean =>
      unanswered > 0 || (drafted.has(control) && !passed.get(control)?.some((pass) => pass.name === name));
    pending += unanswered * plan.callsPerAnswer + passesOf(plan).filter(isDue).length;
  }
  return { calls: { done, failed: failures.length, pending }, failures };
}
