import type { Control } from "../../src/domain/catalog.js";
import { unique } from "../../src/domain/collections.js";

/** Leaves out every control, since no selector at all would mean all of them. */
export const NOTHING = "!*";

/** A list of selectors as the chips and tick boxes show it. */
export interface Selection {
  tags: string[];
  families: string[];
  ticked: string[];
  unticked: string[];
  /** Whatever else was typed. */
  others: string[];
}

export const tagsOf = (controls: Control[]): string[] => unique(controls.flatMap(({ tags = [] }) => tags)).sort();

export const familiesOf = (controls: Control[]): string[] => unique(controls.flatMap(({ family }) => family ?? []));

export function parseSelection(selectors: string[], controls: Control[]): Selection {
  const [tags, families, ids] = [tagsOf(controls), familiesOf(controls), new Set(controls.map(({ id }) => id))];
  const selection: Selection = { tags: [], families: [], ticked: [], unticked: [], others: [] };
  for (const term of selectors.map((selector) => selector.trim()).filter(Boolean)) {
    const tag = tags.find((name) => term === name || families.some((family) => term === `${name}+${family}`));
    const family = families.find((name) => term === (tag ? `${tag}+${name}` : name));
    if (ids.has(term)) selection.ticked.push(term);
    else if (term.startsWith("!") && ids.has(term.slice(1))) selection.unticked.push(term.slice(1));
    else if (!tag && !family) selection.others.push(term);
    else {
      selection.tags = unique([...selection.tags, ...(tag ? [tag] : [])]);
      selection.families = unique([...selection.families, ...(family ? [family] : [])]);
    }
  }
  return selection;
}

/** Any of the tags, within any of the families. A pair that no control has is left out, unless all are such. */
function filterSelectors({ tags, families }: Selection, controls: Control[]): string[] {
  if (tags.length === 0 || families.length === 0) return [...tags, ...families];
  const pairs = tags.flatMap((tag) => families.map((family) => ({ tag, family })));
  const filled = pairs.filter(({ tag, family }) =>
    controls.some((control) => control.family === family && control.tags?.includes(tag)),
  );
  return (filled.length > 0 ? filled : pairs).map(({ tag, family }) => `${tag}+${family}`);
}

export const selectorsOf = (selection: Selection, controls: Control[]): string[] => [
  ...filterSelectors(selection, controls),
  ...selection.others,
  ...selection.ticked,
  ...selection.unticked.map((id) => `!${id}`),
];
