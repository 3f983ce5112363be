// What a person does with an agent's suggestion.

import type { Signature } from "../../domain/decision.js";
import { ReqfuseError } from "../../domain/errors.js";
import { suggestionSubject, waitingSuggestion } from "../agent-suggestions.js";
import type { DecisionRequest } from "../decision.js";
import type { Fields } from "../decision-fields.js";
import { because, type DecisionKind, type RequestOf } from "../decision-kind.js";
import type { State } from "../state.js";

/** Includes any part of the wording that the person has edited. */
const takeFields = ({ id, edit: { text, sameMeaning }, details }: Fields) => ({
  suggestion: id,
  ...{ text, ...details, sameMeaning },
});

/** Only a request: the log has the person's own `add`, `edit` or `evidence`, so that one undo takes back both. */
export const take: Pick<DecisionKind<typeof takeFields, object>, "fields" | "describe"> = {
  fields: takeFields,
  describe: ({ suggestion }) => `Took ${suggestion}`,
};

/** The decision that taking a suggestion comes to. */
export function requestToTake(
  state: State,
  { suggestion: id, text, title, rationale, verification, sameMeaning }: RequestOf<typeof takeFields>,
): { request: DecisionRequest; suggested: NonNullable<Signature["suggested"]> } {
  const suggestion = waitingSuggestion(state, id);
  const suggested = { id: suggestion.id, agent: suggestion.agent };
  const changes = Object.entries({ text, title, rationale, verification }).filter(([, value]) => value !== undefined);
  const own = Object.fromEntries(changes);
  if (suggestion.type === "requirement")
    return { suggested, request: { kind: "add", control: suggestion.control, ...suggestion.wording, ...own } };

  const { requirement: candidate, outdated } = suggestion;
  if (outdated)
    throw new ReqfuseError(
      `${candidate} has changed since ${suggestion.id} was suggested, so it can only be dismissed.`,
    );
  if (suggestion.type === "rewording")
    return { suggested, request: { kind: "edit", candidate, ...suggestion.wording, ...own, sameMeaning } };

  if (changes.length > 0) throw new ReqfuseError(`${suggestion.id} is evidence, and has no wording to change.`);
  // With its own time, it does not replace a later run of the same test.
  const { result, test, link, at: ranAt } = suggestion;
  return { suggested, request: { kind: "evidence", candidate, result, test, link, ranAt } };
}

const dismissFields = ({ id, prose }: Fields) => ({
  suggestion: id,
  /** No agent is told it. */
  reason: prose.optional(),
});

export const dismiss: DecisionKind<typeof dismissFields, { agent: string }> = {
  fields: dismissFields,
  check(state, request) {
    const { id: suggestion, agent } = waitingSuggestion(state, request.suggestion);
    return { suggestion, agent };
  },
  subjects: ({ suggestion }) => [suggestionSubject(suggestion)],
  apply() {},
  describe: (decision) => `Dismissed ${decision.suggestion} of the agent ${decision.agent}${because(decision)}`,
};
