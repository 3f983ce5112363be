import { PRIORITIES } from "../domain/candidate.js";
import { byId, groupBy, unique } from "../domain/collections.js";
import { placeOf } from "../domain/description.js";
import type { ControlAccount, Requirement, Specification } from "../domain/specification.js";
import type { Threat } from "../domain/system-model.js";

export interface Trace {
  control: ControlAccount;
  /** Those that trace to the control, as their own or through a duplicate. */
  requirements: Requirement[];
}

/** The requirements that name each control, element or threat, by its id. */
export function requirementsBy(
  link: "controls" | "elements" | "threats",
  requirements: Requirement[],
): (id: string) => Requirement[] {
  const links = requirements.flatMap((requirement) => requirement[link].map((id) => ({ id, requirement })));
  const linksTo = groupBy(links, ({ id }) => id);
  return (id) => (linksTo.get(id) ?? []).map(({ requirement }) => requirement);
}

/** Every control, in the catalogue's order. */
export function tracesOf({ controls, requirements }: Specification): Trace[] {
  const tracedTo = requirementsBy("controls", requirements);
  return controls.map((control) => ({ control, requirements: tracedTo(control.id) }));
}

const rankOf = ({ priority }: Requirement): number => (priority ? PRIORITIES.indexOf(priority) : PRIORITIES.length);

/** The most urgent first. */
export const byPriority = (a: Requirement, b: Requirement): number => rankOf(a) - rankOf(b);

/** Looks up ids in the system model. One that is no longer there is passed over. */
export interface Lookups {
  elements(ids: string[]): string[];
  threats(ids: string[]): Threat[];
}

export function lookupsIn({ systemModel }: Specification): Lookups {
  const [elements, threats] = [byId(systemModel.elements), byId(systemModel.threats)];
  return {
    elements: (ids) => ids.flatMap((id) => elements.get(id)?.name ?? []),
    threats: (ids) => ids.flatMap((id) => threats.get(id) ?? []),
  };
}

interface CitedPassage {
  place: string;
  text: string;
  requirements: Requirement[];
}

/** Each passage that a requirement cites, once, with those of one place together. */
export function citedPassagesOf({ requirements }: Specification): CitedPassage[] {
  const citations = requirements.flatMap((by) => by.passages.map((passage) => ({ ...passage, by })));
  return [...groupBy(citations, placeOf)].flatMap(([place, here]) =>
    [...groupBy(here, ({ text }) => text)].map(([text, same]) => ({
      place,
      text,
      requirements: unique(same.map(({ by }) => by)),
    })),
  );
}

export const placesCitedBy = ({ passages }: Requirement): string[] => unique(passages.map(placeOf));
