import { groupBy, memoize, unique } from "../domain/collections.js";
import { ReqfuseError } from "../domain/errors.js";
import { quoted } from "../files/header.js";
import type { FlatCatalog } from "./oscal-catalog.js";
import type { OscalControl, Profile, Selection } from "./oscal-schema.js";
import { matchesWildcard } from "./wildcard.js";

const controlsById = memoize(
  ({ controls }: FlatCatalog) =>
    groupBy(
      controls.map(({ control }) => control),
      ({ id }) => id,
    ),
  new WeakMap(),
);

/** What one import takes of a catalogue. Every included id must be there: a control that went missing would never be accounted for. */
export function importedFrom(
  catalog: FlatCatalog,
  { "include-controls": include, "exclude-controls": exclude = [] }: Profile["imports"][number],
  profile: string,
): { controls: OscalControl[]; omissions: string[] } {
  const ids = controlsById(catalog);
  const unknownIn = (selections: Selection[] = []): string[] =>
    selections.flatMap((selection) => selection["with-ids"] ?? []).filter((id) => !ids.has(id));
  const [missing, needless] = [unknownIn(include), unknownIn(exclude)];
  if (missing.length > 0) {
    throw new ReqfuseError(
      `${profile} lists ${quoted(missing)}, which ${catalog.name} lacks. It was made for another catalogue.`,
      {
        setting: "catalog",
      },
    );
  }
  const selected = (selections: Selection[]) => selections.flatMap((selection) => select(selection, catalog));
  const included = include ? selected(include) : catalog.controls.map(({ control }) => control);
  const excluded = new Set(selected(exclude));
  return {
    controls: included.filter((control) => !excluded.has(control)),
    omissions: needless.length > 0 ? [`${profile} excludes ${quoted(needless)}, which ${catalog.name} lacks.`] : [],
  };
}

function select(selection: Selection, catalog: FlatCatalog): OscalControl[] {
  const byId = controlsById(catalog);
  const matching = (selection.matching ?? []).flatMap(({ pattern = "" }) =>
    [...byId.keys()].filter((id) => matchesWildcard(id, pattern)),
  );
  const found = unique([...(selection["with-ids"] ?? []), ...matching]).flatMap((id) => byId.get(id) ?? []);
  return selection["with-child-controls"] === "yes" ? found.flatMap(withChildren) : found;
}

const withChildren = (control: OscalControl): OscalControl[] => [
  control,
  ...(control.controls ?? []).flatMap(withChildren),
];
