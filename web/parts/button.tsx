import type { ComponentProps, MouseEvent } from "react";
import { keyLabel } from "../shell/keys.js";
import { showCandidate } from "../state/navigation.js";

export const Key = ({ name }: { name: string }) => <kbd>{keyLabel(name)}</kbd>;

/** `shortcut` only shows the key. The commands table binds it. */
export function Button({ shortcut, children, onClick, ...rest }: ComponentProps<"button"> & { shortcut?: string }) {
  // The rest of a double click, or a space pressed to scroll, would act on whatever has come in the item's place.
  function actOnce(event: MouseEvent<HTMLButtonElement>): void {
    const { detail: clicks, currentTarget } = event;
    if (clicks > 0 && !currentTarget.closest("dialog")) currentTarget.blur();
    if (clicks < 2) onClick?.(event);
  }
  return (
    <button type="button" aria-keyshortcuts={shortcut} onClick={actOnce} {...rest}>
      {children}
      {shortcut && <kbd aria-hidden>{keyLabel(shortcut)}</kbd>}
    </button>
  );
}

export const CandidateLink = ({ id, name }: { id: string; name?: string | null }) => (
  <Button className="link id" onClick={() => showCandidate(id)}>
    {name ?? id}
  </Button>
);
