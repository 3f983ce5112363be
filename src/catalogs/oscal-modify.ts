import { quoted } from "../files/header.js";
import type { FlatCatalog } from "./oscal-catalog.js";
import type { Alteration, OscalControl, Part, Profile } from "./oscal-schema.js";

/** Applies a profile's alterations and parameter settings, and returns a line on each kind that found no target. */
export function modify(
  catalog: FlatCatalog,
  { alters = [], "set-parameters": settings = [] }: Profile["modify"] & {},
): string[] {
  const controls = new Map(catalog.controls.map(({ control }) => [control.id, control]));
  const unknown = { control: [] as string[], part: [] as string[], parameter: [] as string[] };
  for (const alteration of alters) {
    const control = controls.get(alteration["control-id"]);
    if (control) unknown.part.push(...alter(control, alteration, catalog));
    else unknown.control.push(alteration["control-id"]);
  }
  for (const { "param-id": id, ...setting } of settings) {
    if (!catalog.parameters.has(id)) unknown.parameter.push(id);
    // A profile that constrains a parameter overrules the catalogue's value for it.
    const overruled = setting.constraints?.length && { values: undefined };
    catalog.parameters.set(id, { ...catalog.parameters.get(id), ...overruled, ...setting, id });
  }
  return Object.entries(unknown).flatMap(([kind, ids]) =>
    ids.length > 0
      ? `${catalog.name} changes a ${kind} that it does not import, so the change is ignored: ${quoted(ids)}.`
      : [],
  );
}

/** Returns the ids of the parts that it names and the control lacks. */
function alter(control: OscalControl, { removes = [], adds = [] }: Alteration, { parameters }: FlatCatalog): string[] {
  const missing: string[] = [];
  const requirePart = (id: string | undefined): void => {
    if (id && !parameters.has(id) && !hasPart(control.parts, id)) missing.push(id);
  };
  for (const { "by-id": id, "by-name": name, "by-class": kind } of removes) {
    requirePart(id);
    const isRemoved = (part: Part): boolean =>
      Boolean(id ?? name ?? kind) &&
      part.id === (id ?? part.id) &&
      part.name === (name ?? part.name) &&
      part.class === (kind ?? part.class);
    control.parts = rewrite(control.parts, (part) => (isRemoved(part) ? [] : [part]));
  }
  for (const { "by-id": target = control.id, position = "ending", parts = [], params = [] } of adds) {
    if (target !== control.id) requirePart(target);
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
  return missing;
}

const hasPart = (parts: Part[] | undefined, id: string): boolean =>
  (parts ?? []).some((part) => part.id === id || hasPart(part.parts, id));

const rewrite = (parts: Part[] | undefined, change: (part: Part) => Part[]): Part[] =>
  (parts ?? []).flatMap((part) => change({ ...part, parts: rewrite(part.parts, change) }));
