const numbers = new Intl.NumberFormat("en-GB", { maximumFractionDigits: 0 });
const times = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

export const figure = (number: number): string => numbers.format(number);

export const counted = (count: number, noun: string): string => `${figure(count)} ${count === 1 ? noun : `${noun}s`}`;

export const when = (iso: string): string => times.format(new Date(iso));

/** "template-drift" as "Template drift". */
export const label = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("-", " ");

/** Rounded up, so that a small price never shows as nothing. */
export const price = (dollars: number | null): string =>
  dollars === null ? "unknown" : `$${(Math.ceil(dollars * 100) / 100).toFixed(2)}`;
