import { groupBy, unique } from "../../../domain/collections.js";
import { shapeOf } from "../../../text/plain-text.js";

/** Such as "3.2.", "REQ-7:" or "[SR-AUTH-01]". */
const REFERENCE =
  /^\[?(\d+(?:\.\d+)+|[a-z]?[A-Z][A-Z_.-]{0,20}\d+(?:[._-][A-Z]{0,6}\d+){0,9}[a-z]?)\]?(?:[.:)]?(?: [–—-])? |[.:)]?$)/;
const USUAL_PREFIX = /^\[?(REQ|SEC|NFR|FR)[-_.\d]/;

interface Referenced {
  reference?: string;
  /** What follows the reference. */
  text: string;
}

/** What follows a name or a number within a sentence, and never a reference. */
const CONTINUES = /^(\p{Ll}|[KMGT]i?B\b|[KMG]Hz\b)/u;

/** Whether a line opens with a reference, and is not the rest of a sentence that was wrapped before "AES-256". */
export function startsAnew(line: string, { first, last }: { first: string; last: string }): boolean {
  const [opening, reference] = REFERENCE.exec(line) ?? [];
  if (!opening) return false;
  if (USUAL_PREFIX.test(line) || /[.:;。]$/.test(last)) return true;
  const rest = line.slice(opening.length);
  const [, earlier = ""] = REFERENCE.exec(first) ?? [];
  const isMarked = opening !== `${reference} ` && !opening.startsWith(`${reference}.`);
  return rest !== "" && !CONTINUES.test(rest) && (isMarked || shapeOf(earlier) === shapeOf(reference ?? ""));
}

export const leadingReference = (text: string): string | undefined => REFERENCE.exec(text)?.[1];

export const withoutNumber = (heading: string): string => heading.replace(/^\d+(\.\d+)*[.)]? /, "");

/**
 * The id and title in a heading such as "REQ-7 Lockout", "3.1 Lockout (SR-7)" or "3.1.2 Lockout". It `isCertain` if
 * the id can only be a requirement's, and no control's or chapter's.
 */
export function titleWithReference(
  heading: string,
): { reference: string; title?: string; isCertain: boolean } | undefined {
  // Markdown may give a heading an anchor.
  const whole = heading.replace(/ \{#[^{}]*\}$/, "");
  const words = withoutNumber(whole);
  const [, before, bracketed = ""] = /^(.*) [([]([^\s()[\]]+)[)\]]$/.exec(words) ?? [];
  const isBracketed = /^[A-Z]/.test(bracketed) && leadingReference(bracketed) === bracketed;
  const text = isBracketed ? `${bracketed} ${before}` : leadingReference(words) ? words : whole;
  const [opening = "", reference] = REFERENCE.exec(text) ?? [];
  return reference
    ? { reference, title: text.slice(opening.length) || undefined, isCertain: USUAL_PREFIX.test(text) }
    : undefined;
}

/**
 * Separates each of a document's texts from its reference. "AES-256 shall be used" and "2.5 GB shall be kept" have
 * none, so one that no mark sets off counts only in a series of its kind, and before the start of a sentence.
 */
export function referenceReader(texts: string[]): (text: string) => Referenced {
  const series = groupBy(unique(texts.flatMap((text) => REFERENCE.exec(text)?.[1] ?? [])), shapeOf);
  return (text) => {
    const [opening = "", reference = ""] = REFERENCE.exec(text) ?? [];
    const rest = text.slice(opening.length);
    const inSeries = (series.get(shapeOf(reference))?.length ?? 0) > 1 && !CONTINUES.test(rest);
    const counts = reference && (opening !== `${reference} ` || USUAL_PREFIX.test(text) || inSeries);
    return counts ? { reference, text: rest } : { text };
  };
}
