import { unique } from "../domain/collections.js";
import { ReqfuseError } from "../domain/errors.js";
import { quoted } from "../files/header.js";
import { inShape } from "../files/shape.js";
import type { Context, Listing } from "./format.js";
import { entriesOf, type FlatCatalog, flatten } from "./oscal-catalog.js";
import { type Alteration, type OscalControl, type Part, profileDocument, type Selection } from "./oscal-schema.js";
import { matchesWildcard } from "./wildcard.js";

/** Resolves a profile against the catalogue that the user gave. The profile's own links are never followed. */
export async function readOscalProfile(data: unknown, { name, loadBase }: Context): Promise<Listing> {
  const { profile } = inShape(profileDocument, data, { place: name, kind: "an OSCAL profile" });
  if (!loadBase) {
    throw new ReqfuseError(
      `${name} is an OSCAL profile, which lists controls without their text. Give its catalogue with --catalog, or use a resolved baseline.`,
      { setting: "catalog" },
    );
  }
  const sources = unique(profile.imports.flatMap(({ href }) => href ?? []));
  if (sources.length > 1) {
    throw new ReqfuseError(
      `${name} draws on several catalogues: ${quoted(sources)}. Resolve it with an OSCAL tool first.`,
    );
  }
  const base = await loadBase();
  const catalog = flatten(base.data, base.name);
  const chosen = new Set(
    profile.imports.flatMap(({ "include-controls": include, "exclude-controls": exclude = [] }) => {
      const excluded = new Set(exclude.flatMap((selection) => select(selection, catalog)));
      const included = include?.flatMap((selection) => selectAll(selection, catalog, name));
      return (included ?? catalog.controls.map(({ control }) => control)).filter((control) => !excluded.has(control));
    }),
  );
  const controls = new Map(catalog.controls.map(({ control }) => [control.id, control]));
  for (const alteration of profile.modify?.alters ?? []) {
    const control = controls.get(alteration["control-id"]);
    if (control) alter(control, alteration, catalog);
  }
  for (const { "param-id": id, ...setting } of profile.modify?.["set-parameters"] ?? []) {
    // A profile that constrains a parameter overrules the catalogue's value for it.
    const overruled = setting.constraints?.length && { values: undefined };
    catalog.parameters.set(id, { ...catalog.parameters.get(id), ...overruled, ...setting, id });
  }
  const entries = entriesOf({ ...catalog, controls: catalog.controls.filter(({ control }) => chosen.has(control)) });
  const version = [profile.metadata?.version, catalog.version && `catalogue ${catalog.version}`].filter(Boolean);
  return { title: profile.metadata?.title, version: version.join(", "), entries };
}

/** As `select`, but every id must be there: a control that went missing would never be accounted for. */
function selectAll(selection: Selection, catalog: FlatCatalog, profile: string): OscalControl[] {
  const controls = select(selection, catalog);
  const found = new Set(controls.map(({ id }) => id));
  const missing = selection["with-ids"]?.filter((id) => !found.has(id)) ?? [];
  if (missing.length === 0) return controls;
  throw new ReqfuseError(
    `${profile} lists ${quoted(missing)}, which ${catalog.name} lacks. Give the catalogue that it was made for.`,
  );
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

function alter(control: OscalControl, { removes = [], adds = [] }: Alteration, { parameters }: FlatCatalog): void {
  for (const { "by-id": id, "by-name": name, "by-class": kind } of removes) {
    const isRemoved = (part: Part): boolean =>
      Boolean(id ?? name ?? kind) &&
      part.id === (id ?? part.id) &&
      part.name === (name ?? part.name) &&
      part.class === (kind ?? part.class);
    control.parts = rewrite(control.parts, (part) => (isRemoved(part) ? [] : [part]));
  }
  for (const { "by-id": target = control.id, position = "ending", parts = [], params = [] } of adds) {
    for (const parameter of params) parameters.set(parameter.id, parameter);
    const join = (present: Part[] = []): Part[] =>
      position === "starting" || position === "before" ? [...parts, ...present] : [...present, ...parts];
    const addTo = (part: Part): Part[] =>
      position === "before" || position === "after" ? join([part]) : [{ ...part, parts: join(part.parts) }];
    control.parts =
      target === control.id
        ? join(control.parts)
        : rewrite(control.parts, (part) => (part.id === target ? addTo(part) : [part]));
  }
}

const rewrite = (parts: Part[] | undefined, change: (part: Part) => Part[]): Part[] =>
  (parts ?? []).flatMap((part) => change({ ...part, parts: rewrite(part.parts, change) }));
