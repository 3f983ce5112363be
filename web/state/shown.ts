// The queue and each page's own answer are fetched separately, so either may be the newer. A decision is based on the
// one that it was made from: a newer revision would overrule what nobody saw, and an older one would be refused for
// what is already on screen.
import { useLayoutEffect } from "react";
import { revisionOf } from "../connection/revisions.js";
import { useLive } from "./live.js";

export const queueRevision = (): number => useLive.getState().queue?.revision ?? 0;

const shown = new Set<() => number | undefined>();

/** The oldest revision that decisions are now being made from. */
export function revisionShown(): number {
  const revisions = [...shown].flatMap((read) => read() ?? []);
  return revisions.length > 0 ? Math.min(...revisions) : queueRevision();
}

function show(read: () => number | undefined): () => void {
  shown.add(read);
  return () => void shown.delete(read);
}

/** For a component that offers decisions on what this answer says. */
export const useDecidingOn = (answer: unknown): void => useLayoutEffect(() => show(() => revisionOf(answer)), [answer]);

/** For a dialog, whose fields stay as they were filled in while the page behind it is updated. */
export function useOpeningRevision(): void {
  useLayoutEffect(() => {
    const revision = revisionShown();
    return show(() => revision);
  }, []);
}
