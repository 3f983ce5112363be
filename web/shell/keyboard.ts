import { useLive } from "../state/live.js";
import { currentPage, useNavigation } from "../state/navigation.js";
import { catchUp } from "../state/queue-view.js";
import { availableCommands, openPalette } from "./command-dialogs.js";
import { isCharacter, nameOfKey, takesText } from "./keys.js";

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
  const key = nameOfKey(event);
  const target = event.target as HTMLElement;
  if (event.defaultPrevented || useNavigation.getState().dialog || !useLive.getState().queue) return;
  if (takesText(target)) {
    if (key === "Escape" || (key === "Enter" && target.matches("[type=search]"))) {
      event.preventDefault();
      target.blur();
    }
    return;
  }
  if (key.includes("Arrow") && usesArrows(target, event)) return;
  const typed = isCharacter(event) && key !== " ";
  // The next space in the sentence would press it.
  if (typed && target.matches("button")) target.blur();
  const command = availableCommands(currentPage()).find(({ keys, chord }) => chord === key || keys?.includes(key));
  if (!command && !typed) return;
  event.preventDefault();
  if (event.repeat && !command?.repeats) return;
  catchUp();
  if (command) command.run();
  else openPalette(key);
}

/** A slider moves with them, and with Shift they extend a selection of text. */
const usesArrows = (target: HTMLElement, { shiftKey }: KeyboardEvent): boolean =>
  target.matches("[type=range], [type=radio]") || (shiftKey && Boolean(getSelection()?.toString()));
