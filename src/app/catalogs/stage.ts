import { byId } from "../../domain/collections.js";
import type { ProjectControl, StoredCatalog } from "../../domain/records.js";
import type { Store } from "../../store/store.js";

/** A control that is out of scope is kept only if it has been drafted or decided on, and a catalogue only with a control. */
export function stageCatalogs(store: Store, catalogs: StoredCatalog[], controls: ProjectControl[]): void {
  const used = usedControls(store);
  const kept = byId(controls.filter(({ id, scope }) => scope === "selected" || used.has(id)));
  const idle = store.controls.all().filter(({ id }) => !kept.has(id));
  store.controls.remove(idle);
  // Another catalogue may take their ids.
  for (const { id } of idle) {
    store.answers.remove(store.answers.of(id));
    store.passes.remove(store.passes.of(id));
  }
  store.controls.put(kept.values());
  store.catalogs.put(catalogs);
  const present = new Set(store.controls.all().map(({ catalogName }) => catalogName));
  store.catalogs.remove(store.catalogs.all().filter(({ name }) => !present.has(name)));
}

/** The ids of the controls that have been drafted or decided on. */
export function usedControls(store: Store): Set<string> {
  return new Set([
    ...store.answers.all().flatMap(({ control, outcome }) => (outcome === "failed" ? [] : control)),
    ...[...store.statements.all(), ...store.proposals.all()].flatMap(({ control, otherControls = [] }) => [
      control,
      ...otherControls,
    ]),
    ...store.decisions.since(0).flatMap((decision) => ("control" in decision ? [decision.control] : [])),
  ]);
}
