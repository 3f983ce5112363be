import { Dialog } from "../dialogs/dialog.js";
import { Button } from "../parts/button.js";
import { useLive } from "../state/live.js";
import { closeDialog, goTo, openDialog, useNavigation } from "../state/navigation.js";
import { catchUp } from "../state/queue-view.js";
import { type Command, DECIDING, MOVING, SHAPING } from "./commands.js";
import { PAGE_NAMES, PAGES } from "./pages.js";
import { isWriting } from "./writing.js";

export const showHelp = (): void => openDialog(<Help />);

/** The key bindings and the help both come from this table. */
const GROUPS: Record<string, Command[]> = {
  Decide: Object.values(DECIDING),
  Move: Object.values(MOVING),
  Shape: Object.values(SHAPING),
  "Go to": [
    ...PAGE_NAMES.map(
      (page, index): Command => ({
        keys: [`${index + 1}`],
        does: PAGES[page].title,
        run: () => goTo(page),
        anywhere: true,
      }),
    ),
    { keys: ["?"], does: "This help", run: showHelp, anywhere: true },
  ],
};

const GLYPHS: Record<string, string> = { ArrowRight: "→", ArrowLeft: "←", Escape: "Esc" };
const TYPING = "textarea, select, input:not([type=checkbox], [type=range], [type=file])";

let pointing = false;

/** Returns the function that unbinds them. */
export function bindKeys(): () => void {
  const bound = new AbortController();
  const { signal } = bound;
  addEventListener("keydown", onKeyDown, { signal });
  addEventListener("pointerdown", onPointerDown, { signal });
  addEventListener("change", onChange, { signal });
  return () => bound.abort();
}

function onPointerDown(): void {
  pointing = true;
}

/** A menu has the keys while it has the focus, so one that was used by pointer gives them back. */
function onChange({ target }: Event): void {
  if (pointing && target instanceof HTMLSelectElement && !useNavigation.getState().dialog) target.blur();
}

function onKeyDown(event: KeyboardEvent): void {
  pointing = false;
  const { key, repeat, ctrlKey, metaKey, altKey } = event;
  const target = event.target as HTMLElement;
  const { page, dialog } = useNavigation.getState();
  if (dialog || ctrlKey || metaKey || altKey || !useLive.getState().queue) return;
  if (target.matches(TYPING)) {
    if (key === "Escape" || (key === "Enter" && target.matches("[type=search]"))) {
      event.preventDefault();
      target.blur();
    }
    return;
  }
  // A slider keeps its arrows.
  if (key.startsWith("Arrow") && target.matches("input")) return;
  const command = Object.values(GROUPS)
    .flat()
    .find(({ keys }) => keys.includes(key));
  // The digit that has just closed a dialog comes here too.
  if (isWriting(event, command !== undefined)) event.preventDefault();
  if (event.defaultPrevented || !command || !(command.anywhere || page === "queue")) return;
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
