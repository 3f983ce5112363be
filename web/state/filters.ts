import { isUnread } from "../../src/review/candidate.js";
import type { Row } from "../../src/server/api.js";
import { searchFor } from "../../src/text/search-for.js";

export const SHOWS = {
  unread: { name: "To read", has: isUnread },
  accepted: { name: "Accepted", has: ({ status }) => status === "accepted" },
  rejected: { name: "Rejected or retired", has: ({ status }) => status === "rejected" },
  deferred: { name: "Deferred", has: ({ status }) => status === "deferred" },
  duplicate: { name: "Duplicates", has: ({ status }) => status === "duplicate" },
  risk: { name: "Accepted as risks", has: ({ status }) => status === "risk-accepted" },
  resembling: { name: "Possible duplicates", has: (row) => isUnread(row) && row.section === "resembling" },
  variant: { name: "Other wordings", has: (row) => isUnread(row) && row.section === "variant" },
  flagged: { name: "Flagged", has: (row) => isUnread(row) && row.flags.length > 0 },
  blanks: {
    name: "With blanks",
    has: (row) => (isUnread(row) || row.status === "accepted") && `${row.title} ${row.text}`.includes("[["),
  },
  new: { name: "New since the redraft", has: (row) => isUnread(row) && row.isNew },
  stale: { name: "Stale", has: ({ stale }) => stale },
  all: { name: "All", has: () => true },
} satisfies Record<string, { name: string; has(row: Row): boolean }>;

export const isShow = (name: string): name is keyof typeof SHOWS => Object.hasOwn(SHOWS, name);

/** A budget of reading. A number of items counts those that are already read, so that it comes to an end. */
export interface Depth {
  by: "none" | "items" | "control" | "score";
  value: number;
}

export interface Filters {
  show: keyof typeof SHOWS;
  /** Empty for all. */
  control: string;
  element: string;
  threat: string;
  severity: string;
  search: string;
  grouped: boolean;
  depth: Depth;
  /** Controls that are shown past the depth. */
  unfolded: string[];
  /** Only these, for the stopping advice. */
  sample?: string[];
}

export const UNNARROWED = { control: "", element: "", threat: "", severity: "", search: "" };

/** From this many controls, a queue in rank order would leave most of them unread. */
const LARGE_CATALOGUE = 100;
export const SHORTLIST = 3;

export function openingFilters(controls: number): Filters {
  const grouped = controls >= LARGE_CATALOGUE;
  const depth: Depth = grouped ? { by: "control", value: SHORTLIST } : { by: "none", value: 0 };
  return { show: "unread", ...UNNARROWED, grouped, depth, unfolded: [] };
}

export const searchable = ({ id, requirement, title, text, owner }: Row): string =>
  [id, requirement, title, text, owner].join(" ");

export const isNarrowed = (filters: Filters): boolean =>
  (Object.keys(UNNARROWED) as (keyof typeof UNNARROWED)[]).some((name) => filters[name] !== "");

/** Whether a row has the chosen control, element, threat and severity. */
export const isInScope = ({ control, element, threat, severity }: Filters, row: Row): boolean =>
  (!control || row.controls.includes(control)) &&
  (!element || row.elements.includes(element)) &&
  (!threat || row.threats.includes(threat)) &&
  (!severity || row.severity === severity);

export function matcherOf(filters: Filters): (row: Row) => boolean {
  const { show, search, grouped, sample } = filters;
  const found = searchFor(search);
  const inView = (row: Row): boolean => grouped && show === "unread" && row.status === "accepted";
  return (row) =>
    (SHOWS[show].has(row) || inView(row)) &&
    isInScope(filters, row) &&
    (!sample || sample.includes(row.id)) &&
    (!search || found(searchable(row)));
}
