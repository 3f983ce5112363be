// Typed text never decides anything, because no key that text is made of is bound to a decision. A character moves
// about or opens a dialog; Enter confirms no dialog. Only the chords below, and buttons, change the record.

type KeyPress = Pick<KeyboardEvent, "key" | "shiftKey" | "ctrlKey" | "metaKey" | "altKey">;

/** "Control" stands for ⌘ too. */
export type Chord =
  `Shift+Arrow${"Left" | "Right" | "Up" | "Down"}` | "Control+z" | "Control+Shift+z" | "Control+Enter";

/** Confirms a dialog. */
export const CONFIRM: Chord = "Control+Enter";

/** Some keyboards report AltGr, with which they type characters, as Control and Alt together. */
export const isCharacter = ({ key, ctrlKey, metaKey, altKey }: KeyPress): boolean =>
  [...key].length === 1 && !metaKey && (!ctrlKey || altKey);

/** A character as it is, and any other key with its modifiers. */
export function nameOfKey(press: KeyPress): string {
  const { key, shiftKey, ctrlKey, metaKey, altKey } = press;
  if (isCharacter(press)) return key;
  const modifiers = [(ctrlKey || metaKey) && "Control", altKey && "Alt", shiftKey && "Shift"];
  return [...modifiers.filter(Boolean), key.length === 1 ? key.toLowerCase() : key].join("+");
}

const GLYPHS: Record<string, string> = {
  Control: navigator.platform.startsWith("Mac") ? "⌘" : "Ctrl",
  Shift: "⇧",
  ArrowRight: "→",
  ArrowLeft: "←",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: "Esc",
};

export function keyLabel(name: string): string {
  const parts = name.replace(/^[A-Z]$/, "Shift+$&").split("+");
  const labels = parts.map(
    (part) => GLYPHS[part] ?? (parts.length > 1 && part.length === 1 ? part.toUpperCase() : part),
  );
  return labels.join(" ").replace("⇧ ", "⇧");
}

/** Whether characters that are typed there stay there. */
export const takesText = (target: EventTarget | null): boolean =>
  target instanceof Element &&
  target.matches("textarea, select, input:not([type=checkbox], [type=radio], [type=range], [type=file])");
