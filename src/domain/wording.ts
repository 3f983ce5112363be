import { groupBy, unique } from "./collections.js";

/** Such as "1 control" and "1,200 controls". */
export const plural = (count: number, noun: string): string => `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;

/** With commas between thousands. `toLocaleString` would load the locale data, which takes longer than most commands. */
export const formatCount = (count: number): string => String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ",");

/** The first few names, and how many more there are. */
export const formatList = (names: string[], most = 8): string =>
  names.slice(0, most).join(", ") + (names.length > most ? ` and ${formatCount(names.length - most)} more` : "");

/** In words, because a spreadsheet takes 3/5 for a date. */
export const supportText = ({ yes, cast }: { yes: number; cast: number }): string =>
  cast === 0 ? "" : `${yes} of ${plural(cast, "run")}`;

export function formatDuration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** Such as "3 high, 1 low", in the order of `kinds`. */
export function breakdown(found: string[], kinds = unique(found).sort()): string {
  const groups = groupBy(found, String);
  return kinds
    .flatMap((kind) => (groups.has(kind) ? `${formatCount(groups.get(kind)?.length ?? 0)} ${kind}` : []))
    .join(", ");
}

/** An unknown price is never shown as zero, nor is a small one. */
export function formatDollars(dollars: number | null): string {
  if (dollars === null) return "unknown";
  return dollars > 0 && dollars < 0.01 ? "under $0.01" : `$${dollars.toFixed(2)}`;
}
