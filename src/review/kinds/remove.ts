import { correct, correctionsToChange, type ListName, type Parts, scopeNotesOf } from "../corrections.js";
import type { Fields } from "../decision-fields.js";
import { because, type DecisionKind } from "../decision-kind.js";
import { findElement, findThreat, found, originalOf, partWithId, withId } from "../system-parts.js";

const removeFields = ({ id, prose }: Fields) => ({ part: id, reason: prose.optional() });

export interface Removal {
  part: string;
  summary: string;
  /** So that a redraft knows it again. A note has none. */
  made?: { list: ListName; original: Parts[ListName] };
}

/** Takes an element, flow, threat, question or note out of the system model. An element's flows go with it. */
export const remove: DecisionKind<typeof removeFields, Removal> = {
  fields: removeFields,
  check(state, { part: given }) {
    const removal = <List extends ListName>(
      list: List,
      part: Parts[List] | undefined,
      name: (part: Parts[List]) => string,
    ) =>
      part && {
        part: part.id,
        summary: `${list.slice(0, -1)} ${part.id}, ${name(part)}`,
        made: { list, original: originalOf(state, list, part) },
      };
    const note = withId(scopeNotesOf(state.review), given);
    const named: Removal | undefined =
      (note && { part: note.id, summary: `note ${note.id}` }) ??
      removal("flows", partWithId(state, "flows", given), ({ label }) => label) ??
      removal("questions", partWithId(state, "questions", given), ({ text }) => text) ??
      removal("threats", partWithId(state, "threats", given), ({ title }) => title) ??
      removal("elements", findElement(state, given), ({ name }) => name) ??
      removal("threats", findThreat(state, given), ({ title }) => title);
    return found(named, "part", given);
  },
  subjects: ({ part }) => [part],
  apply(review, { part, made }) {
    if (made) correct(review, made.list, made);
    const { removed, answers, notes } = correctionsToChange(review);
    removed.add(part);
    for (const written of [answers, notes]) written.delete(part);
  },
  describe: (decision) => `Removed ${decision.summary}${because(decision)}`,
};
