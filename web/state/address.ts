// An address is "#page?name=value". It holds what a reload or a bookmark should bring back.
import { type Filters, isShow } from "./filters.js";

export interface Address {
  page: string;
  query: Record<string, string>;
}

export function readAddress(): Address {
  const [, page = "queue", query] = /^#([\w-]+)(?:\?(.*))?$/.exec(location.hash) ?? [];
  return { page, query: Object.fromEntries(new URLSearchParams(query)) };
}

export function hashOf({ page, query }: Address): string {
  const written = String(new URLSearchParams(Object.entries(query).filter(([, value]) => value)));
  return `#${page}${written && `?${written}`}`;
}

const depthText = ({ depth: { by, value } }: Filters): string => (by === "none" ? by : `${by}:${value}`);

/** Only what differs from the filters that the queue opens with. */
export function queryOfFilters(filters: Filters, opening: Filters): Address["query"] {
  const { show, control, element, threat, severity, search, grouped, unfolded, sample = [] } = filters;
  return {
    show: show === opening.show ? "" : show,
    control,
    element,
    threat,
    severity,
    search,
    by: grouped === opening.grouped ? "" : grouped ? "control" : "rank",
    depth: depthText(filters) === depthText(opening) ? "" : depthText(filters),
    unfolded: unfolded.join("\n"),
    sample: sample.join("\n"),
  };
}

export function filtersOfQuery(query: Address["query"], opening: Filters): Filters {
  const {
    show = "",
    control = "",
    element = "",
    threat = "",
    severity = "",
    search = "",
    by,
    depth = "",
    unfolded,
    sample,
  } = query;
  const [kind, value] = depth.split(":");
  const known = kind === "none" || kind === "items" || kind === "control" || kind === "score";
  return {
    show: isShow(show) ? show : opening.show,
    control,
    element,
    threat,
    severity,
    search,
    grouped: by ? by === "control" : opening.grouped,
    depth: known ? { by: kind, value: Number(value ?? 0) } : opening.depth,
    unfolded: unfolded?.split("\n") ?? [],
    sample: sample?.split("\n"),
  };
}
