import { type Details, NO_CONTROL, PRIORITIES, type Proposal } from "../domain/candidate.js";
import { groupBy, unique } from "../domain/collections.js";
import { sameText } from "../text/same-text.js";
import type { Group } from "./task.js";

export type Pooled = Details & { control: string };

const orNothing = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined);

/**
 * What a group takes from the drafts that it is known to state: every control and threat that they answer, and the middle one of their
 * severities, or the higher of two. A wording that is the lead's own names only the lead's elements. A draft that is `shared` with
 * another group says more than this one does, so its elements and threats are not taken.
 */
export function pooledDetails(
  { lead, statements, details, merger }: Group,
  shared: (statement: string) => boolean,
): Pooled {
  const drafts = unique([lead, ...statements.filter(({ text }) => merger === "model" || sameText(text, lead.text))]);
  const [control = NO_CONTROL, ...otherControls] = unique(
    drafts.flatMap((draft) => [draft.control, ...(draft.otherControls ?? [])]),
  ).filter((id) => id !== NO_CONTROL);
  const severities = drafts
    .flatMap(({ severity }) => severity ?? [])
    .sort((a, b) => PRIORITIES.indexOf(a.level) - PRIORITIES.indexOf(b.level));
  const { level } = severities[Math.floor((severities.length - 1) / 2)] ?? {};
  const own = drafts.filter((draft) => draft === lead || !shared(draft.id));
  const suggestions = groupBy(
    (details ? drafts : [lead]).flatMap((draft) => draft.suggestions ?? []),
    ({ name }) => name,
  );
  return {
    control,
    otherControls: orNothing(otherControls),
    elements: orNothing(unique((details ? own : [lead]).flatMap(({ elements = [] }) => elements))),
    threats: orNothing(unique(own.flatMap(({ threats = [] }) => threats))),
    severity: severities.find((severity) => severity.level === level),
    suggestions: orNothing([...suggestions.values()].flatMap((same) => same.slice(0, 1))),
  };
}

/** A proposal that also answers the controls and threats of a group that joins it. */
export function withLinksOf(group: Omit<Proposal, "key">, proposal: Proposal): Proposal {
  const controls = [...(proposal.otherControls ?? []), group.control, ...(group.otherControls ?? [])];
  return {
    ...proposal,
    otherControls: orNothing(unique(controls).filter((id) => id !== proposal.control && id !== NO_CONTROL)),
    threats: orNothing(unique([...(proposal.threats ?? []), ...(group.threats ?? [])])),
  };
}
