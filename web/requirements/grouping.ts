import { byId } from "../../src/domain/collections.js";
import type { Requirement, Specification } from "../../src/domain/specification.js";
import { namesIn } from "../../src/domain/system-model.js";
import { joined } from "../../src/text/plain-text.js";

interface Grouping {
  name: string;
  /** The headings that each requirement goes under, and the one for those that have none. */
  headings(specification: Specification): (requirement: Requirement) => string[];
  rest: string;
}

export const GROUPINGS: Record<string, Grouping> = {
  "": { name: "Id", headings: () => () => [], rest: "" },
  control: {
    name: "Control",
    headings({ controls }) {
      const known = byId(controls);
      return (requirement) => requirement.controls.map((id) => joined([id, known.get(id)?.title], " "));
    },
    rest: "No control",
  },
  element: {
    name: "Element",
    headings({ systemModel }) {
      const nameOf = namesIn(systemModel);
      return ({ elements }) => elements.map(nameOf);
    },
    rest: "No element",
  },
  owner: {
    name: "Owner",
    headings:
      () =>
      ({ owner }) =>
        owner ? [owner] : [],
    rest: "No owner",
  },
};

const ORDER = new Intl.Collator("en", { numeric: true });

/** A requirement is under each of its controls or elements. Those with none come last. */
export function grouped(
  specification: Specification,
  requirements: Requirement[],
  by: string,
): [string, Requirement[]][] {
  const { headings, rest } = GROUPINGS[by] ?? (GROUPINGS[""] as Grouping);
  const headingsOf = headings(specification);
  const filed = requirements.flatMap((requirement) =>
    headingsOf(requirement).map((heading) => ({ heading, requirement })),
  );
  const groups = Array.from(
    Map.groupBy(filed, ({ heading }) => heading),
    ([heading, members]): [string, Requirement[]] => [heading, members.map(({ requirement }) => requirement)],
  ).sort(([a], [b]) => ORDER.compare(a, b));
  const others = requirements.filter((requirement) => headingsOf(requirement).length === 0);
  return others.length > 0 ? [...groups, [rest, others]] : groups;
}
