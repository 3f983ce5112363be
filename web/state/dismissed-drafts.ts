import { create } from "zustand";
import { useQueueView } from "./queue-view.js";

/** The drafts of the candidate on screen that the analyst has read, and found to add nothing. Its decision takes them along. */
export const useDismissedDrafts = create<{ ids: string[] }>(() => ({ ids: [] }));

export const setDismissed = (id: string, dismissed: boolean): void =>
  useDismissedDrafts.setState(({ ids }) => ({ ids: dismissed ? [...ids, id] : ids.filter((other) => other !== id) }));

export function dismissedDrafts(candidate: string): string[] | undefined {
  const { ids } = useDismissedDrafts.getState();
  return candidate === useQueueView.getState().selected && ids.length > 0 ? ids : undefined;
}

useQueueView.subscribe(
  ({ selected }, before) => selected !== before.selected && useDismissedDrafts.setState({ ids: [] }),
);
