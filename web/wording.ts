export const when = (iso: string): string =>
  new Date(iso).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** "template-drift" as "Template drift". */
export const label = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("-", " ");

/** Rounded up, so that a small price never shows as nothing. */
export const price = (dollars: number | null): string =>
  dollars === null ? "unknown" : `$${(Math.ceil(dollars * 100) / 100).toFixed(2)}`;
