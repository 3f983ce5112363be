const LINE_BREAK = /\r\n?|[\v\f\u0085\u2028\u2029]/g;

/** Control characters but tab and line feed, halves of surrogate pairs, non-characters and direction overrides. */
const UNPRINTABLE = /(?![\t\n])[\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}\u202D\u202E]/gu;

/** Most texts have none of these, and finding that out is several times quicker than the two searches above. */
const BEYOND_ASCII = /[^\t\n -~]/;

/** A copy of JSON-like data in which no string holds what cannot be printed. */
export function printable<Data>(data: Data): Data {
  const clean = (_: string, value: unknown): unknown =>
    typeof value === "string" && BEYOND_ASCII.test(value)
      ? value.replace(LINE_BREAK, "\n").replace(UNPRINTABLE, "")
      : value;
  return JSON.parse(JSON.stringify(data, clean));
}

export const oneLine = (text: string): string => text.replace(/\s{2,}|[^\S ]/g, " ").trim();

/** At most `limit` UTF-16 units, as Excel and Jira count them, with an ellipsis where text was cut. */
export function clip(text: string, limit: number): string {
  if (text.length <= limit) return text;
  return `${text.slice(0, limit - 1).replace(/\p{Cs}$/u, "")}…`;
}

/** Joins the parts that are there. */
export const joined = (parts: (string | null | undefined | false)[], separator: string): string =>
  parts.filter(Boolean).join(separator);

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** An id with its numbers blanked, which those of one series share. */
export const shapeOf = (id: string): string => id.replace(/\d+/g, "0");
