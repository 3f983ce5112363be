import { type Details, NO_CONTROL, PRIORITIES } from "../domain/candidate.js";
import { groupBy, unique } from "../domain/collections.js";
import type { Group } from "./task.js";

const orNothing = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined);

/**
 * What a model's group takes from all its drafts: every control and threat that they answer, and the middle one of their
 * severities, or the higher of two. A wording that is the lead's own names only the lead's elements.
 */
export function pooledDetails({ lead, statements, details }: Group): Details & { control: string } {
  const drafts = unique([lead, ...statements]);
  const [control = NO_CONTROL, ...otherControls] = unique(
    drafts.flatMap((draft) => [draft.control, ...(draft.otherControls ?? [])]),
  ).filter((id) => id !== NO_CONTROL);
  const severities = drafts
    .flatMap(({ severity }) => severity ?? [])
    .sort((a, b) => PRIORITIES.indexOf(a.level) - PRIORITIES.indexOf(b.level));
  const { level } = severities[Math.floor((severities.length - 1) / 2)] ?? {};
  const named = details ? drafts : [lead];
  const suggestions = groupBy(
    named.flatMap((draft) => draft.suggestions ?? []),
    ({ name }) => name,
  );
  return {
    control,
    otherControls: orNothing(otherControls),
    elements: orNothing(unique(named.flatMap(({ elements = [] }) => elements))),
    threats: orNothing(unique(drafts.flatMap(({ threats = [] }) => threats))),
    severity: severities.find((severity) => severity.level === level),
    suggestions: orNothing([...suggestions.values()].flatMap((same) => same.slice(0, 1))),
  };
}
