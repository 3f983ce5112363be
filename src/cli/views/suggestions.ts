import { type AgentSuggestion, suggestionTitle } from "../../domain/agent-suggestion.js";
import { WORDING_FIELDS } from "../../domain/decision.js";
import { joined } from "../../text/plain-text.js";
import { wordDiff } from "../../text/word-diff.js";
import { bold, dim, type OutputLine, wrapped } from "../output.js";
import { markedDiff } from "./diff.js";
import { timeText } from "./history.js";

function fieldsOf(suggestion: AgentSuggestion): Record<string, string | undefined> {
  if (suggestion.type === "requirement") return { ...suggestion.wording, control: suggestion.control };
  const { before } = suggestion;
  if (suggestion.type === "evidence") {
    const { result, test, link } = suggestion;
    return { requirement: before.text, result, test, link };
  }
  return Object.fromEntries(
    WORDING_FIELDS.map((field) => {
      const after = suggestion.wording[field];
      return [field, after && markedDiff(wordDiff(before[field] ?? "", after))];
    }),
  );
}

function suggestionLines(suggestion: AgentSuggestion): OutputLine[] {
  const { id, agent, at, reason, status, settledBy, outdated } = suggestion;
  const state = settledBy ? `${status} by ${settledBy}` : outdated && "outdated: the requirement has changed";
  return [
    bold(joined([id, `The agent ${agent} suggests ${suggestionTitle(suggestion)}`, timeText(at), state], "  ")),
    ...Object.entries({ ...fieldsOf(suggestion), "its reason": reason }).flatMap(([name, text]) =>
      text ? wrapped(`${name}: ${text}`, 2) : [],
    ),
    "",
  ];
}

export const suggestionsView = (suggestions: AgentSuggestion[]): OutputLine[] => [
  ...suggestions.flatMap(suggestionLines),
  dim("Next: reqfuse decide ID take, or reqfuse decide ID dismiss"),
];
