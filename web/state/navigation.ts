import type { ReactElement } from "react";
import { create } from "zustand";
import type { Page } from "../shell/pages.js";
import { type Address, filtersOfQuery, hashOf, queryOfFilters, readAddress } from "./address.js";
import { type Filters, openingFilters, UNNARROWED } from "./filters.js";
import { useLive } from "./live.js";
import { filter, select, setOnScreen, useQueueView } from "./queue-view.js";

interface Navigation extends Address {
  dialog?: ReactElement;
  /** The candidate that the address last asked for, and the same again if the project has none of that name. */
  linked?: string;
  brokenLink?: string;
}

/** `query` is the page's own. The queue's is made from its filters and its candidate. */
export const useNavigation = create<Navigation>(readAddress);

export const currentPage = (): string => useNavigation.getState().page;

export function goTo(page: Page, query: Address["query"] = {}): void {
  writeAddress();
  if (page !== currentPage()) history.pushState(null, "", hashOf({ page, query }));
  useNavigation.setState({ page, query });
}

/** Changes what the page on screen keeps in the address. */
export const setQuery = (changes: Address["query"]): void =>
  useNavigation.setState(({ query }) => ({ query: { ...query, ...changes } }));

export const openDialog = (dialog: ReactElement): void => useNavigation.setState({ dialog });
export const closeDialog = (): void => useNavigation.setState({ dialog: undefined });

export function showCandidate(id: string): void {
  goTo("queue");
  select(id);
}

/** The queue with these filters, and no others. */
export function showQueue(filters: Partial<Filters>): void {
  goTo("queue");
  filter({ show: "unread", ...UNNARROWED, sample: undefined, ...filters });
}

const opening = (): Filters => openingFilters(useLive.getState().queue?.controls.length ?? 0);

function openQueueAt({ candidate, ...query }: Address["query"]): void {
  filter(filtersOfQuery(query, opening()));
  useNavigation.setState({ linked: candidate, brokenLink: undefined });
  if (candidate) select(candidate);
}

function writeAddress(): void {
  if (!useLive.getState().queue) return;
  const { page, query } = useNavigation.getState();
  // A link has just been followed, and its event is yet to come.
  if (location.hash && readAddress().page !== page) return;
  const { filters, selected = "" } = useQueueView.getState();
  const own = page === "queue" ? { ...queryOfFilters(filters, opening()), candidate: selected } : query;
  history.replaceState(null, "", hashOf({ page, query: own }));
}

/** Browsers limit how often a page may change its address. */
const WRITE_AFTER_MS = 150;
let writing: number | undefined;

function writeAddressSoon(): void {
  clearTimeout(writing);
  writing = window.setTimeout(writeAddress, WRITE_AFTER_MS);
}

addEventListener("hashchange", () => {
  const { page, query } = readAddress();
  useNavigation.setState({ page, query });
  if (page === "queue" && Object.keys(query).length > 0) openQueueAt(query);
});

useLive.subscribe(({ queue }, before) => {
  const { page, query } = useNavigation.getState();
  if (queue && !before.queue) openQueueAt(page === "queue" ? query : {});
});

setOnScreen(currentPage() === "queue");
useNavigation.subscribe(({ page, query }, before) => {
  if (page !== before.page) setOnScreen(page === "queue");
  if (query !== before.query) writeAddressSoon();
});
useQueueView.subscribe(({ filters, selected }, before) => {
  if (filters !== before.filters || selected !== before.selected) writeAddressSoon();
});
