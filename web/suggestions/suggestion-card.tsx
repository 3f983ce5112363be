import { type AgentSuggestion, suggestionParts, suggestionTitle } from "../../src/domain/agent-suggestion.js";
import { FormDialog } from "../dialogs/form-dialog.js";
import { Badge } from "../parts/badge.js";
import { Button } from "../parts/button.js";
import { Diff } from "../parts/diff.js";
import { decide } from "../state/decisions.js";
import { openDialog } from "../state/navigation.js";
import { pendingBatches, useOutbox } from "../state/outbox.js";
import { formatTime, label } from "../wording.js";

function askForWording(suggestion: Exclude<AgentSuggestion, { type: "evidence" }>): void {
  const value = suggestion.wording.text ?? ("before" in suggestion ? suggestion.before.text : "");
  openDialog(
    <FormDialog
      title={`Edit and take ${suggestion.id}`}
      fields={{ text: { label: "Requirement", rows: 4, required: true, value } }}
      action="Take"
      onConfirm={({ text }) => decide([{ kind: "take", suggestion: suggestion.id, text }])}
    />,
  );
}

export function SuggestionCard({ suggestion }: { suggestion: AgentSuggestion }) {
  const { id, agent, at, outdated } = suggestion;
  const isSaving = useOutbox(() =>
    pendingBatches().some(({ requests }) =>
      requests.some((request) => "suggestion" in request && request.suggestion === id),
    ),
  );
  return (
    <section className="card stack" aria-label={id}>
      <h3>
        <span className="id">{id}</span> <Badge tone="warn">Agent</Badge> {agent} suggests {suggestionTitle(suggestion)}{" "}
        <span className="caption">{formatTime(at)}</span>
      </h3>
      {suggestionParts(suggestion).map(({ name, text, before }) => (
        <p key={name}>
          <b>{label(name)}:</b> {before === undefined ? text : <Diff before={before} after={text} />}
        </p>
      ))}
      {outdated && <p className="notice warn">The requirement has changed since, so this can only be dismissed.</p>}
      <div className="buttons">
        <Button
          needs="reviewer"
          className="primary"
          disabled={isSaving || outdated}
          onClick={() => decide([{ kind: "take", suggestion: id }])}
        >
          Take suggestion
        </Button>
        {suggestion.type !== "evidence" && (
          <Button needs="reviewer" disabled={isSaving || outdated} onClick={() => askForWording(suggestion)}>
            Edit and take
          </Button>
        )}
        <Button needs="reviewer" disabled={isSaving} onClick={() => decide([{ kind: "dismiss", suggestion: id }])}>
          Dismiss
        </Button>
      </div>
    </section>
  );
}
