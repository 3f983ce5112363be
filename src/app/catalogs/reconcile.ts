import { selectControls } from "../../catalogs/select.js";
import type { Catalog, Control } from "../../domain/catalog.js";
import { freeName } from "../../domain/catalog-name.js";
import { byId } from "../../domain/collections.js";
import type { ProjectControl } from "../../domain/records.js";
import { sameText } from "../../text/same-text.js";

/** One of a project's catalogues, as it reads now. */
export interface ReadCatalog {
  name: string;
  source: string;
  content: Catalog;
  select?: string[];
}

export const publishedIdOf = ({ id, publishedId = id }: Control): string => publishedId;

/**
 * A project's controls, with one catalogue's brought up to date and every other's untouched. A control that is no longer
 * selected stays, so that a catalogue can be drafted a part at a time.
 */
export function reconcile(known: ProjectControl[], { name, source, content, select }: ReadCatalog): ProjectControl[] {
  const listed = byId(content.controls);
  const selected = byId(selectControls(content.controls, select));
  const adopt = (control: Control, id: string): ProjectControl => ({
    ...control,
    id,
    ...(id !== control.id && { publishedId: control.id }),
    catalog: { title: content.title, version: content.version },
    catalogName: name,
    source,
    scope: selected.has(control.id) ? "selected" : "unselected",
  });

  const present = new Set(known.filter(({ catalogName }) => catalogName === name).map(publishedIdOf));
  const updated = known.map((old): ProjectControl => {
    const control = listed.get(publishedIdOf(old));
    if (old.catalogName === name) return control ? adopt(control, old.id) : { ...old, source, scope: "removed" };
    // A control that only an import named becomes this catalogue's, unless the import gave it other words.
    if (old.source !== null || !control || present.has(control.id)) return old;
    if (old.text && !sameText(old.text, control.text)) return old;
    present.add(control.id);
    return adopt(control, old.id);
  });

  const taken = new Set(known.map(({ id }) => id.toLowerCase()));
  const isTaken = (id: string): boolean => taken.has(id.toLowerCase());
  const added = [...selected.values()]
    .filter(({ id }) => !present.has(id))
    .map((control) => {
      const id = isTaken(control.id) ? freeName(`${name}:${control.id}`, isTaken) : control.id;
      taken.add(id.toLowerCase());
      return adopt(control, id);
    });
  return [...updated, ...added];
}
