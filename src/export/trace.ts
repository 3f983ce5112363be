import { groupBy, unique } from "../domain/collections.js";
import { placeOf } from "../domain/description.js";
import type { ControlAccount, Requirement, Specification } from "../domain/specification.js";

export interface Trace {
  control: ControlAccount;
  /** Those that trace to the control, as their own or through a duplicate. */
  requirements: Requirement[];
}

/** Every control, in the catalogue's order. */
export function tracesOf({ controls, requirements }: Specification): Trace[] {
  const links = requirements.flatMap((requirement) => requirement.controls.map((id) => ({ id, requirement })));
  const linksTo = groupBy(links, ({ id }) => id);
  return controls.map((control) => ({
    control,
    requirements: (linksTo.get(control.id) ?? []).map(({ requirement }) => requirement),
  }));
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
