import { ReqfuseError } from "../domain/errors.js";
import { quoted } from "../files/header.js";
import type { FlatCatalog } from "./oscal-catalog.js";
import type { OscalControl, Profile, Selection } from "./oscal-schema.js";
import { matchesWildcard } from "./wildcard.js";

/** What one import takes of a catalogue. Every included id must be there: a control that went missing would never be accounted for. */
export function importedFrom(
  catalog: FlatCatalog,
  { "include-controls": include, "exclude-controls": exclude = [] }: Profile["imports"][number],
  profile: string,
): { controls: FlatCatalog["controls"]; omissions: string[] } {
  const ids = new Set(catalog.controls.map(({ control }) => control.id));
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
  const [included, excluded] = [include, exclude].map(
    (selections) => selections && new Set(selections.flatMap((selection) => select(selection, catalog))),
  );
  return {
    controls: catalog.controls.filter(({ control }) => (included?.has(control) ?? true) && !excluded?.has(control)),
    omissions: needless.length > 0 ? [`${profile} excludes ${quoted(needless)}, which ${catalog.name} lacks.`] : [],
  };
}

function select(selection: Selection, { controls }: FlatCatalog): OscalControl[] {
  const ids = new Set(selection["with-ids"]);
  const matches = ({ id }: OscalControl): boolean =>
    ids.has(id) || (selection.matching ?? []).some(({ pattern = "" }) => matchesWildcard(id, pattern));
  const found = controls.map(({ control }) => control).filter(matches);
  return selection["with-child-controls"] === "yes" ? found.flatMap(withChildren) : found;
}

const withChildren = (control: OscalControl): OscalControl[] => [
  control,
  ...(control.controls ?? []).flatMap(withChildren),
];
