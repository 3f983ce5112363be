import { type AgentSuggestion, suggestionParts, suggestionTitle } from "../../domain/agent-suggestion.js";
import { joined } from "../../text/plain-text.js";
import { wordDiff } from "../../text/word-diff.js";
import { bold, dim, type OutputLine, wrapped } from "../output.js";
import { markedDiff } from "./diff.js";
import { timeText } from "./history.js";

function suggestionLines(suggestion: AgentSuggestion): OutputLine[] {
  const { id, agent, at, status, settledBy, outdated } = suggestion;
  const state = settledBy ? `${status} by ${settledBy}` : outdated && "outdated: the requirement has changed";
  return [
    bold(joined([id, `The agent ${agent} suggests ${suggestionTitle(suggestion)}`, timeText(at), state], "  ")),
    ...suggestionParts(suggestion).flatMap(({ name, text, before }) =>
      wrapped(`${name}: ${before === undefined ? text : markedDiff(wordDiff(before, text))}`, 2),
    ),
    "",
  ];
}

export const suggestionsView = (suggestions: AgentSuggestion[]): OutputLine[] => [
  ...suggestions.flatMap(suggestionLines),
  dim("Next: reqfuse decide ID take, or reqfuse decide ID dismiss"),
];
