import { byId, groupBy, memoize, unique } from "../domain/collections.js";
import { type Element, nameKey, namesOf, type SystemModel } from "../domain/system-model.js";
import { type Correction, correctionsOf, currentIds } from "./corrections.js";
import type { Review } from "./review.js";
import type { State } from "./state.js";

/** The system model with the analyst's corrections: as calls are given it, and as people see it. */
export function systemModelOf({ system: made, review }: Pick<State, "system" | "review">): SystemModel {
  const corrections = correctionsOf(review);
  if (corrections.applied?.made !== made) corrections.applied = { made, corrected: corrected(made, review) };
  return corrections.applied.corrected;
}

const partIdsOf = memoize(
  ({ elements, threats }: SystemModel) => new Set([...elements, ...threats].map(({ id }) => id)),
  new WeakMap(),
);

/** Links to elements and threats as they stand: a joined one leads to its successor, and one that has gone is dropped. */
export function presentIds(state: Pick<State, "system" | "review">, ids: string[]): string[] {
  const present = partIdsOf(systemModelOf(state));
  return currentIds(state.review, ids).filter((id) => present.has(id));
}

function corrected(made: SystemModel, review: Review): SystemModel {
  const { parts, removed, answers } = correctionsOf(review);
  const standing = <Part extends { id: string }>(listed: Part[], corrections: Map<string, Correction<Part>>): Part[] =>
    withOriginals(listed, corrections)
      .filter(({ id }) => !removed.has(id))
      .map((part) => ({ ...part, ...corrections.get(part.id)?.changes }));

  const elements = correctedElements(made.elements, review);
  const present = byId(elements);
  const linksTo = (ids: string[]): string[] => currentIds(review, ids).filter((id) => present.has(id));
  return {
    elements,
    flows: standing(made.flows, parts.flows).flatMap((flow) => {
      const [[from], [to]] = [linksTo([flow.from]), linksTo([flow.to])];
      const isBetweenJoined = from === to && flow.from !== flow.to;
      return from && to && !isBetweenJoined ? { ...flow, from, to } : [];
    }),
    threats: standing(made.threats, parts.threats).map((threat) => ({ ...threat, elements: linksTo(threat.elements) })),
    questions: standing(made.questions, parts.questions).map((question) => {
      const answer = answers.get(question.id)?.text;
      return answer ? { ...question, answer } : question;
    }),
  };
}

/** The listed parts, and then the corrected ones that are no longer listed, or never were. */
function withOriginals<Part extends { id: string }>(
  listed: Part[],
  corrections: Map<string, Correction<Part>>,
): Part[] {
  const ids = byId(listed);
  return [...listed, ...[...corrections.values()].flatMap(({ original }) => (ids.has(original.id) ? [] : original))];
}

function correctedElements(listed: Element[], review: Review): Element[] {
  const { parts, removed, joined, zones } = correctionsOf(review);
  const all = withOriginals(listed, parts.elements).map((element): Element => {
    const changes = parts.elements.get(element.id)?.changes;
    const zone = zones.get(nameKey(element.zone)) ?? element.zone;
    const otherNames = changes?.otherNames ?? (changes?.name ? namesOf(element) : element.otherNames);
    return { ...element, zone, ...changes, otherNames };
  });
  const absorbed = groupBy(all, ({ id }) => joined.get(id));
  return all
    .filter(({ id }) => !removed.has(id) && !joined.has(id))
    .map((element) => {
      const others = absorbed.get(element.id) ?? [];
      const otherNames = unique([...element.otherNames, ...others.flatMap(namesOf)]);
      return {
        ...element,
        otherNames: otherNames.filter((name) => name !== element.name),
        passages: unique([element, ...others].flatMap(({ passages }) => passages)),
      };
    });
}
