import type { Reply } from "../../domain/question.js";
import type { PlannedRun } from "../../drafting/runs.js";
import type { Store } from "../../store/store.js";

export const runsThatAnswered = (store: Store): Set<string> =>
  new Set(store.answers.all().flatMap(({ run, outcome }) => (outcome === "failed" ? [] : run)));

/** Adds the planned runs, and forgets any other that never answered, as a mistyped model's never do. */
export function stageRuns(store: Store, planned: PlannedRun[]): void {
  const answers = store.answers.all();
  const kept = new Set([
    ...planned.map(({ id }) => id),
    ...runsThatAnswered(store),
    ...store.statements.all().map(({ run }) => run),
  ]);
  store.answers.remove(answers.filter(({ run }) => !kept.has(run)));
  store.runs.remove(store.runs.all().filter(({ id }) => !kept.has(id)));
  // A run that is known keeps the configuration that it turned out to have.
  const added = planned.filter(({ id }) => !store.runs.get(id));
  store.runs.put(added.map(({ temperature: _temperature, chain: _chain, ...run }) => run));
}

/** A run whose temperature was dropped or lowered repeats the configuration that the model really had. */
export function stageRealTemperature(store: Store, planned: PlannedRun[], { run: id, settings }: Reply): void {
  const run = planned.find((each) => each.id === id);
  const stored = id === undefined ? undefined : store.runs.get(id);
  if (!stored || run?.temperature === undefined || run.temperature === settings.temperature) return;
  const real = settings.temperature === undefined ? "" : `/t${settings.temperature}`;
  const configuration = run.configuration.replace(/\/t[\d.]+$/, real);
  if (configuration !== stored.configuration) store.runs.put([{ ...stored, configuration }]);
}
