import { Dialog } from "../dialogs/dialog.js";
import { Button } from "../parts/button.js";
import { catchUp } from "../state/desk.js";
import { useLive } from "../state/live.js";
import { closeDialog, goTo, openDialog, PAGES, useNavigation } from "../state/navigation.js";
import { label } from "../wording.js";
import { type Command, DECIDING, MOVING, SHAPING } from "./commands.js";

export const showHelp = (): void => openDialog(<Help />);

/** The key bindings and the help both come from this table. */
const GROUPS: Record<string, Command[]> = {
  Decide: Object.values(DECIDING),
  Move: Object.values(MOVING),
  Shape: Object.values(SHAPING),
  "Go to": [
    ...PAGES.map(
      (page, index): Command => ({ keys: [`${index + 1}`], does: label(page), run: () => goTo(page), anywhere: true }),
    ),
    { keys: ["?"], does: "This help", run: showHelp, anywhere: true },
  ],
};

const GLYPHS: Record<string, string> = { ArrowRight: "→", ArrowLeft: "←", Escape: "Esc" };
const TYPING = "textarea, input:not([type=checkbox], [type=range], [type=file])";

export function onKeyDown(event: KeyboardEvent): void {
  const { key, repeat, ctrlKey, metaKey, altKey } = event;
  const target = event.target as HTMLElement;
  const { page, dialog } = useNavigation.getState();
  if (dialog || event.defaultPrevented || ctrlKey || metaKey || altKey || !useLive.getState().queue) return;
  if (target.matches(TYPING)) {
    if (key === "Escape" || (key === "Enter" && target.matches("[type=search]"))) {
      event.preventDefault();
      target.blur();
    }
    return;
  }
  // A menu or a slider keeps its arrows. Letters stay commands, since it still has the focus after a click.
  if (key.startsWith("Arrow") && target.matches("select, input")) return;
  const command = Object.values(GROUPS)
    .flat()
    .find(({ keys }) => keys.includes(key));
  if (!command || !(command.anywhere || page === "queue")) return;
  event.preventDefault();
  if (repeat && !command.repeats) return;
  catchUp();
  command.run();
}

function Help() {
  return (
    <Dialog title="Keys" className="wide">
      <div className="keys">
        {Object.entries(GROUPS).map(([group, commands]) => (
          <section key={group}>
            <h3>{group}</h3>
            <dl>
              {commands.map(({ keys, does }) => (
                <div key={does}>
                  <dt>
                    {keys.map((key) => (
                      <kbd key={key}>{GLYPHS[key] ?? key.replace(/^[A-Z]$/, "⇧$&")}</kbd>
                    ))}
                  </dt>
                  <dd>{does}</dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
      <div className="buttons">
        <Button shortcut="Esc" onClick={closeDialog}>
          Close
        </Button>
      </div>
    </Dialog>
  );
}
