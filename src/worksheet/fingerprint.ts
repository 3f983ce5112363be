// Each row says what went out in it, so that exporting a worksheet stores nothing.

import { digest } from "../domain/digest.js";

/** What a row showed, and the last decision of the project at the time. */
interface Shown {
  text: string;
  priority?: string | null;
  owner?: string | null;
  lastDecision?: string;
}

export interface Fingerprint {
  text: string;
  fields: string;
  lastDecision: string;
}

/** Ignores what a spreadsheet does to spacing and to control characters. */
export const textDigest = (text: string): string => digest(text.normalize("NFC").replace(/[\s\p{C}]+/gu, ""));

export const fingerprintOf = ({ text, priority, owner, lastDecision = "" }: Shown): Fingerprint => ({
  text: textDigest(text),
  fields: textDigest(`${priority ?? ""}:${owner ?? ""}`).slice(0, 8),
  lastDecision: digest(lastDecision).slice(0, 8),
});

/** With its dashes, no spreadsheet takes it for a number. */
export const writeFingerprint = ({ text, fields, lastDecision }: Fingerprint): string =>
  [text, fields, lastDecision].join("-");

export function readFingerprint(cell: string): Fingerprint | undefined {
  const [text, fields, lastDecision] = cell.split("-");
  return text && fields && lastDecision ? { text, fields, lastDecision } : undefined;
}
