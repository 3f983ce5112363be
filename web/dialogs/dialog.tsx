import { type ComponentProps, type ReactNode, useId, useLayoutEffect, useRef } from "react";
import { Button } from "../parts/button.js";
import { closeDialog } from "../state/navigation.js";

interface Props extends Pick<ComponentProps<"dialog">, "className" | "onKeyDown"> {
  title: string;
  children: ReactNode;
}

/** The browser's own modal, which traps the focus and gives it back. */
export function Dialog({ title, children, ...rest }: Props) {
  const ref = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);
  return (
    <dialog ref={ref} aria-labelledby={heading} onCancel={closeDialog} {...rest}>
      <h2 id={heading}>{title}</h2>
      {children}
    </dialog>
  );
}

export const Cancel = () => (
  <Button className="quiet" shortcut="Esc" onClick={closeDialog}>
    Cancel
  </Button>
);
