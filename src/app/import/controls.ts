import type { Control } from "../../domain/catalog.js";
import { byId, unique } from "../../domain/collections.js";
import type { Store } from "../../store/store.js";

const UNCATALOGUED = { title: "Imported controls", version: "unversioned" };

/** A control that a file only names gets no text, until a catalogue gives it one. */
export function addControls(store: Store, defined: Control[], used: string[]): void {
  const texts = byId(defined);
  const ids = unique([...texts.keys(), ...unique(used).sort(new Intl.Collator("en", { numeric: true }).compare)]);
  const missing = ids.filter((id) => !store.controls.get(id)?.text);
  store.controls.put(
    missing.map((id) => ({
      ...(texts.get(id) ?? { id, text: "" }),
      catalog: UNCATALOGUED,
      source: null,
      scope: "selected",
    })),
  );
}
