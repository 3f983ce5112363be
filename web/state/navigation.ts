import type { ReactElement } from "react";
import { create } from "zustand";
import type { Page } from "../shell/pages.js";
import type { Filters } from "./filters.js";
import { attend, filter, select } from "./queue-view.js";

const pageInAddress = (): string => (/^#\w+$/.test(location.hash) ? location.hash.slice(1) : "queue");

export const useNavigation = create<{ page: string; dialog?: ReactElement }>(() => ({ page: pageInAddress() }));

addEventListener("hashchange", () => useNavigation.setState({ page: pageInAddress() }));

attend(pageInAddress() === "queue");
useNavigation.subscribe(({ page }, before) => page !== before.page && attend(page === "queue"));

export function goTo(page: Page): void {
  location.hash = page;
  useNavigation.setState({ page });
}

export const openDialog = (dialog: ReactElement): void => useNavigation.setState({ dialog });
export const closeDialog = (): void => useNavigation.setState({ dialog: undefined });

export function showCandidate(id: string): void {
  goTo("queue");
  select(id);
}

/** The queue with these filters, and no others. */
export function showQueue(filters: Partial<Filters>): void {
  goTo("queue");
  filter({ show: "unread", control: "", search: "", sample: undefined, ...filters });
}
