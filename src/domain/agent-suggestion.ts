import { WORDING_FIELDS, type Wording } from "./decision.js";
import type { EvidenceResult } from "./evidence.js";

/**
 * Keeps a looping agent from flooding the reviewer or the log. The count covers all agents, since an agent can give any
 * name.
 */
export const SUGGESTION_LIMITS = { waiting: 100, characters: 2000 };

export const SUGGESTION_TYPES = ["requirement", "rewording", "evidence"] as const;

export const SUGGESTION_STATUSES = ["waiting", "taken", "dismissed"] as const;

type Suggested = Partial<Record<keyof Wording, string>>;

/** What an agent suggests. `before` is the requirement's wording at the time. */
export type SuggestedChange =
  | { type: "requirement"; control: string; wording: Suggested & { text: string } }
  | { type: "rewording"; requirement: string; before: Wording; wording: Suggested }
  | { type: "evidence"; requirement: string; before: Wording; result: EvidenceResult; test?: string; link?: string };

/** It has no effect until a person takes it. */
export type AgentSuggestion = SuggestedChange & {
  /** Such as S3. */
  id: string;
  /** The name that the agent gave. */
  agent: string;
  at: string;
  /** The agent's own. */
  reason: string | null;
  status: (typeof SUGGESTION_STATUSES)[number];
  /** Who took or dismissed it. */
  settledBy: string | null;
  /** It waits, but its requirement has since been reworded or retired, so it can only be dismissed. */
  outdated: boolean;
};

export function suggestionTitle(change: SuggestedChange): string {
  if (change.type === "requirement") return "a new requirement";
  return change.type === "rewording" ? `a rewording of ${change.requirement}` : `evidence for ${change.requirement}`;
}

/** A line of a suggestion, as a person reads it. With `before`, it is shown as a diff. */
export interface SuggestionPart {
  name: string;
  text: string;
  before?: string;
}

const partsFrom = (texts: Record<string, string | null | undefined>): SuggestionPart[] =>
  Object.entries(texts).flatMap(([name, text]) => (text ? { name, text } : []));

function changedParts(change: SuggestedChange): SuggestionPart[] {
  if (change.type === "requirement") return partsFrom({ ...change.wording, control: change.control });
  if (change.type === "evidence") {
    const { before, result, test, link } = change;
    return partsFrom({ requirement: before.text, result, test, link });
  }
  const after: Suggested = { text: change.before.text, ...change.wording };
  return WORDING_FIELDS.flatMap((name) =>
    after[name] ? { name, text: after[name], before: change.before[name] ?? "" } : [],
  );
}

export const suggestionParts = (suggestion: AgentSuggestion): SuggestionPart[] => [
  ...changedParts(suggestion),
  ...partsFrom({ "its reason": suggestion.reason }),
];
