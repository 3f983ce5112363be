import type { AgentSuggestion, SuggestedChange } from "../domain/agent-suggestion.js";
import { WORDING_FIELDS } from "../domain/decision.js";
import { ReqfuseError } from "../domain/errors.js";
import { requirementOf } from "./candidate.js";
import type { Decision } from "./decision.js";
import { testsTheSame } from "./evidence.js";
import type { State } from "./state.js";
import { wordingOf } from "./wording.js";

/** A suggestion's only subject. Naming its candidate too would let an agent block a person's decision or undo. */
export const suggestionSubject = (id: string): string => `suggestion ${id}`;

/** Undone or not. */
export const everSuggested = ({ review }: State): Decision<"suggest">[] =>
  review.log.filter((decision) => decision.kind === "suggest");

function isOutdated(state: State, change: SuggestedChange): boolean {
  if (change.type === "requirement") return false;
  const candidate = state.review.find(change.requirement);
  if (!candidate || requirementOf(candidate) !== change.requirement) return true;
  const now = wordingOf(state, candidate);
  if (change.type === "evidence") return !testsTheSame(now, change.before);
  return WORDING_FIELDS.some(
    (field) => (field === "text" || field in change.wording) && now[field] !== change.before[field],
  );
}

function suggestionOf(state: State, made: Decision<"suggest">): AgentSuggestion {
  const { id, change, by: agent, at, reason = null } = made;
  const { review } = state;
  const settling = review.history.get(suggestionSubject(id))?.find((each) => each !== made && review.stands(each));
  const status = settling ? (settling.kind === "dismiss" ? "dismissed" : "taken") : "waiting";
  const outdated = !settling && isOutdated(state, change);
  return { id, ...change, agent, at, reason, status, settledBy: settling?.by ?? null, outdated };
}

/** Oldest first. */
export const agentSuggestions = (state: State): AgentSuggestion[] =>
  everSuggested(state)
    .filter(state.review.stands)
    .map((made) => suggestionOf(state, made));

export function waitingSuggestion(state: State, id: string): AgentSuggestion {
  const [made] = state.review.history.get(suggestionSubject(id.toUpperCase())) ?? [];
  if (made?.kind !== "suggest" || !state.review.stands(made))
    throw new ReqfuseError(`There is no suggestion "${id}".`, { code: "not-found" });
  const suggestion = suggestionOf(state, made);
  if (suggestion.status === "waiting") return suggestion;
  throw new ReqfuseError(`${suggestion.id} has already been ${suggestion.status} by ${suggestion.settledBy}.`);
}
