import type { ComponentProps } from "react";
import { showCandidate } from "../state/navigation.js";

/** `shortcut` only shows the key. The commands table binds it. */
export const Button = ({ shortcut, children, ...rest }: ComponentProps<"button"> & { shortcut?: string }) => (
  <button type="button" aria-keyshortcuts={shortcut} {...rest}>
    {children}
    {shortcut && <kbd aria-hidden>{shortcut}</kbd>}
  </button>
);

export const CandidateLink = ({ id, name }: { id: string; name?: string | null }) => (
  <Button className="link id" onClick={() => showCandidate(id)}>
    {name ?? id}
  </Button>
);
