import {
  type ComponentProps,
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useId,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { Button } from "../parts/button.js";
import { CONFIRM, isCharacter, keyLabel, nameOfKey, takesText } from "../shell/keys.js";
import { closeDialog } from "../state/navigation.js";
import { useOpeningRevision } from "../state/shown.js";

interface Props extends Pick<ComponentProps<"dialog">, "className" | "onKeyDown"> {
  title: string;
  children: ReactNode;
}

/** The browser's own modal, which traps the focus and gives it back. */
export function Dialog({ title, children, onKeyDown, className }: Props) {
  const ref = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    if (dialog) focusText(dialog);
    return () => dialog?.close();
  }, []);

  // What is typed here is nowhere else yet, so the browser asks before it reloads or closes the tab.
  const [hasInput, setHasInput] = useState(false);
  useEffect(() => {
    const askFirst = (event: Event) => event.preventDefault();
    if (hasInput) addEventListener("beforeunload", askFirst);
    return () => removeEventListener("beforeunload", askFirst);
  }, [hasInput]);

  function keepTextOffButtons(event: KeyboardEvent<HTMLDialogElement>): void {
    if (isCharacter(event) && event.key !== " " && !takesText(event.target)) focusText(event.currentTarget);
    onKeyDown?.(event);
  }

  return (
    <dialog
      ref={ref}
      aria-labelledby={heading}
      className={className}
      onCancel={closeDialog}
      onInput={() => setHasInput(true)}
      onKeyDown={keepTextOffButtons}
    >
      <h2 id={heading} tabIndex={-1}>
        {title}
      </h2>
      {children}
    </dialog>
  );
}

/** Its first field or else its heading, and never a button, which a typed space would press. */
function focusText(dialog: HTMLDialogElement): void {
  const field = [...dialog.querySelectorAll<HTMLElement>("input, textarea, select")].find(takesText);
  (field ?? dialog.querySelector("h2"))?.focus();
}

interface ConfirmProps extends Props {
  /** The label of the main button. */
  action: string;
  disabled?: boolean;
  /** Further buttons. */
  extra?: ReactNode;
  /** Called once the dialog has closed. */
  onConfirm(): void;
}

/** A dialog that ends in a decision. Enter is part of typing, so it only points to the chord that confirms. */
export function ConfirmDialog({ action, disabled, extra, onConfirm, onKeyDown, children, ...rest }: ConfirmProps) {
  const [hinted, setHinted] = useState(false);
  // It still holds in `onConfirm`, since React unmounts the dialog only after the event has been handled.
  useOpeningRevision();

  function confirm(): void {
    if (disabled) return;
    closeDialog();
    onConfirm();
  }

  function confirmOnChord(event: KeyboardEvent<HTMLDialogElement>): void {
    const key = nameOfKey(event);
    if (key === CONFIRM) {
      event.preventDefault();
      if (!event.repeat) confirm();
    } else if (key === "Enter") setHinted(true);
    else onKeyDown?.(event);
  }

  return (
    <Dialog {...rest} onKeyDown={confirmOnChord}>
      {children}
      <div className="buttons">
        <Button className="primary" shortcut={CONFIRM} disabled={disabled} onClick={confirm}>
          {action}
        </Button>
        {extra}
        <Cancel />
        <p className="caption" role="status">
          {hinted && !disabled && `Nothing is saved until you press ${keyLabel(CONFIRM)}.`}
        </p>
      </div>
    </Dialog>
  );
}

export const Cancel = () => (
  <Button className="quiet" shortcut="Escape" onClick={closeDialog}>
    Cancel
  </Button>
);
