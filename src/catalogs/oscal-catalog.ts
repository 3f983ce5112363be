import { unique } from "../domain/collections.js";
import { parseInput } from "../domain/parse-input.js";
import { quoted } from "../files/header.js";
import type { Context, Entry, Listing } from "./format.js";
import { catalogDocument, type OscalControl, type OscalGroup, type Parameter } from "./oscal-schema.js";
import { insertedParameters, labelOf, unreadParts, wordingOf } from "./oscal-statement.js";
import { withdrawnLine } from "./rows.js";

/** An OSCAL catalogue without its nesting. */
export interface FlatCatalog {
  name: string;
  title?: string;
  version?: string;
  /** `origin` names the catalogue that a control is first from. */
  controls: { control: OscalControl; family?: string; origin: string }[];
  /** By id. A control may insert another's parameter, or its group's. */
  parameters: Map<string, Parameter>;
}

export function readOscalCatalog(data: unknown, { name }: Context): Listing {
  const catalog = flatten(data, name);
  return { ...listingOf(catalog), title: catalog.title?.replaceAll("*", "") };
}

export function flatten(data: unknown, name: string): FlatCatalog {
  const { catalog } = parseInput(catalogDocument, data, `${name} is not an OSCAL catalogue`);
  const flat: FlatCatalog = { name, ...catalog.metadata, controls: [], parameters: new Map() };
  const visit = (node: OscalGroup, family: string | undefined): void => {
    for (const parameter of node.params ?? []) flat.parameters.set(parameter.id, parameter);
    for (const control of node.controls ?? []) {
      flat.controls.push({ control, family, origin: catalog.metadata?.title ?? name });
      visit(control, family);
    }
    for (const group of node.groups ?? []) visit(group, family ?? labelOf(group.props) ?? group.id ?? group.title);
  };
  visit(catalog, undefined);
  return flat;
}

export function listingOf(catalog: FlatCatalog): Listing {
  const { name, title, version, parameters } = catalog;
  const controls = catalog.controls.map(({ control }) => control);
  const live = controls.filter((control) => !isWithdrawn(control));
  const undefinedParameters = unique(live.flatMap(insertedParameters)).filter((id) => !parameters.has(id));
  const unread = unique(live.flatMap(unreadParts));
  const omissions = [
    ...withdrawnLine(
      name,
      controls.filter(isWithdrawn).map(({ id, props }) => labelOf(props) ?? id),
    ),
    ...(undefinedParameters.length > 0
      ? [`${name} inserts parameters that it does not define: ${quoted(undefinedParameters)}.`]
      : []),
    ...(unread.length > 0 ? [`${name}: left out the parts named ${quoted(unread)}.`] : []),
  ];
  return { title, version, entries: entriesOf(catalog), omissions };
}

/** The controls in force. One that has no wording, because it only heads its children, is left out. */
function entriesOf({ name, controls, parameters }: FlatCatalog): Entry[] {
  const live = controls.filter(({ control }) => !isWithdrawn(control));
  const labels = live.map(({ control }) => labelOf(control.props) ?? control.id);
  // Some catalogues restart their labels in each group, so that only the ids tell controls apart.
  const useLabels = new Set(labels).size === labels.length;
  return live
    .map(({ control, family }, index) => {
      const id = (useLabels && labels[index]) || control.id;
      return {
        place: `${name}, control ${index + 1}`,
        id,
        sourceId: control.id,
        ...wordingOf(control, parameters, name),
        title: control.title,
        family: family && id.startsWith(family.toUpperCase()) ? family.toUpperCase() : family,
      };
    })
    .filter(({ text }) => text);
}

const isWithdrawn = ({ props = [] }: OscalControl): boolean =>
  props.some(({ name, value }) => name === "status" && value.toLowerCase() === "withdrawn");
