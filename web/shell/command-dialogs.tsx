import { may } from "../connection/team.js";
import { Dialog } from "../dialogs/dialog.js";
import { type Choice, Picker } from "../dialogs/picker.js";
import { RejectDialog } from "../dialogs/reject.js";
import { Button, Key } from "../parts/button.js";
import { decideOn, markedSubject } from "../state/decisions.js";
import { closeDialog, currentPage, goTo, openDialog, showQueue } from "../state/navigation.js";
import { type Command, DECIDING, DIALOG_COMMANDS, MOVING, roleFor } from "./commands.js";
import { CONFIRM, keyLabel } from "./keys.js";
import { PAGE_NAMES, PAGES } from "./pages.js";

export const showHelp = (): void => openDialog(<Help />);

/** The key bindings, the palette and the help all come from this table. */
const commandGroups = (): Record<string, Command[]> => ({
  ...(may("reviewer") && {
    Decide: Object.values(DECIDING),
    Shape: Object.values(DIALOG_COMMANDS).filter((command) => may(roleFor(command))),
  }),
  Move: Object.values(MOVING),
  "Go to": [
    ...PAGE_NAMES.filter((page) => may(PAGES[page].needs)).map(
      (page): Command => ({
        keys: [PAGES[page].key ?? []].flat(),
        does: PAGES[page].title,
        run: () => goTo(page),
        anywhere: true,
      }),
    ),
    { keys: ["?"], does: "This help", run: showHelp, anywhere: true },
  ],
});

export const availableCommands = (page: string): Command[] =>
  Object.values(commandGroups())
    .flat()
    .filter(({ anywhere }) => anywhere || page === "queue");

const keysOf = ({ chord, keys = [] }: Command) =>
  (chord ? [chord] : keys).map((name) => <Key key={name} name={name} />);

/** Takes whatever is typed outside a field: the beginning of a command's name, or words that were meant for somewhere. */
export function openPalette(typed: string): void {
  const subject = markedSubject();
  const onCandidate = may("reviewer") && currentPage() === "queue" && subject.ids.length > 0;
  const usesOf = (text: string): Command[] => [
    { does: "Search the queue for this", run: () => showQueue({ show: "all", search: text }) },
    ...(onCandidate
      ? [
          { does: "Add this as a note", run: () => decideOn(subject, { kind: "note", text }) },
          { does: "Reject for this reason…", run: () => openDialog(<RejectDialog subject={subject} reason={text} />) },
        ]
      : []),
  ];
  function choicesFor(search: string): Choice[] {
    const start = search.trim().toLowerCase();
    const named = availableCommands(currentPage()).filter(({ does }) => does.toLowerCase().startsWith(start));
    return [...named, ...(start ? usesOf(search.trim()) : [])].map((command) => ({
      id: command.does,
      content: (
        <span className="spread">
          <span>{command.does}</span> {keysOf(command)}
        </span>
      ),
      pick: () => command.run(),
    }));
  }
  openDialog(
    <Picker title="Commands" typed={typed} placeholder="Type a command" action="Run" choicesFor={choicesFor} />,
  );
}

function Help() {
  return (
    <Dialog title="Keys" className="wide">
      <p className="muted">
        Typing text never makes a decision. Any other letter searches the commands by name, and {keyLabel(CONFIRM)}{" "}
        confirms a dialog.
      </p>
      <div className="keys">
        {Object.entries(commandGroups()).map(([group, commands]) => (
          <section key={group}>
            <h3>{group}</h3>
            <dl>
              {commands.map((command) => (
                <div key={command.does}>
                  <dt>{command.chord || command.keys ? keysOf(command) : "by name"}</dt>
                  <dd>{command.does}</dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
      <div className="buttons">
        <Button shortcut="Escape" onClick={closeDialog}>
          Close
        </Button>
      </div>
    </Dialog>
  );
}
