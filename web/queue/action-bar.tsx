import type { ReactNode } from "react";
import { plural } from "../../src/domain/wording.js";
import { isUnread } from "../../src/review/candidate.js";
import { may } from "../connection/team.js";
import { Button } from "../parts/button.js";
import { WordingList } from "../parts/wording-list.js";
import { type Command, DECIDING, DIALOG_COMMANDS, MOVING, roleFor } from "../shell/commands.js";
import { selectedSubject } from "../state/decisions.js";
import { selectedRow, useQueueView } from "../state/queue-view.js";

interface Props {
  command: Command;
  /** Whether it acts on the marked candidates, if there are any, and not on the one on screen. */
  bulk?: boolean;
  className?: string;
  children: ReactNode;
}

export function CommandButton({ command, bulk, ...rest }: Props) {
  const run = (): void => command.run(bulk ? undefined : selectedSubject());
  return (
    <Button
      needs={roleFor(command)}
      shortcut={command.chord ?? command.keys?.[0]}
      title={command.does}
      onClick={run}
      {...rest}
    />
  );
}

type Action = [name: string, command: Command];

const BULK: Action[] = [
  ["Accept", DECIDING.accept],
  ["Reject", DECIDING.reject],
  ["Duplicate", DECIDING.duplicate],
  ["Defer", DECIDING.defer],
  ["Reject…", DIALOG_COMMANDS.reject],
  ["Priority", DIALOG_COMMANDS.plan],
];

const UNREAD: Action[] = [
  ["Accept", DECIDING.accept],
  ["Reject", DECIDING.reject],
  ["Duplicate", DECIDING.duplicate],
  ["Defer", DECIDING.defer],
  ["Edit", DIALOG_COMMANDS.edit],
  ["Reject…", DIALOG_COMMANDS.reject],
];

const ACCEPTED: Action[] = [
  ["Edit", DIALOG_COMMANDS.edit],
  ["Reject…", DIALOG_COMMANDS.reject],
  ["Reopen", DECIDING.reopen],
];

const DISMISSED: Action[] = [
  ["Reopen", DECIDING.reopen],
  ["Accept", DECIDING.accept],
];

/** It stays in one place from candidate to candidate, so that a pointer need not move. */
export function ActionBar() {
  const row = useQueueView(selectedRow);
  const marked = useQueueView((view) => view.marked);
  if (!may("reviewer") || (!row && marked.size === 0)) return null;
  const actions =
    marked.size > 0 || !row ? BULK : isUnread(row) ? UNREAD : row.status === "accepted" ? ACCEPTED : DISMISSED;
  return (
    <div className={marked.size > 0 ? "actions bulk" : "actions"} role="toolbar" aria-label="Decide">
      {marked.size > 0 && (
        <p className="spread">
          <b>{plural(marked.size, "candidate")} marked</b>
          <CommandButton command={MOVING.unmark} className="quiet small">
            Clear
          </CommandButton>
        </p>
      )}
      {marked.size > 0 && <WordingList ids={[...marked.keys()]} />}
      {actions.map(([name, command], index) => (
        <CommandButton
          key={name}
          command={command}
          bulk
          className={index === 0 && name === "Accept" ? "primary" : undefined}
        >
          {name}
        </CommandButton>
      ))}
    </div>
  );
}
