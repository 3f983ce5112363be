import type { ComponentProps, MouseEvent } from "react";
import type { Role } from "../../src/domain/roles.js";
import { may } from "../connection/team.js";
import { keyLabel } from "../shell/keys.js";
import { showCandidate } from "../state/navigation.js";

export const Key = ({ name }: { name: string }) => <kbd>{keyLabel(name)}</kbd>;

interface Props extends ComponentProps<"button"> {
  /** It only shows the key. The commands table binds it. */
  shortcut?: string;
  /** On a team's server, the least role that it is shown to. */
  needs?: Role;
}

export function Button({ shortcut, needs, children, onClick, ...rest }: Props) {
  if (!may(needs)) return null;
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
