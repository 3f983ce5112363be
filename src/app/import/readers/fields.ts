import { headerKey } from "../../../files/header.js";
import { joined } from "../../../text/plain-text.js";
import { COLUMNS } from "./columns.js";
import type { Listed } from "./imported.js";

/** What a document may say of a requirement under a label, with the column that has the label's other names. */
const FIELDS = {
  reference: "id",
  text: "text",
  title: "title",
  control: "control",
  rationale: "reasoning",
  verification: "verification",
  owner: "owner",
  priority: "priority",
} as const;

export type Field = keyof typeof FIELDS;

const BY_LABEL = new Map(
  (Object.keys(FIELDS) as Field[]).flatMap((field) =>
    [FIELDS[field], ...COLUMNS[FIELDS[field]]].map((label) => [headerKey(label), field] as const),
  ),
);

export const fieldNamed = (label: string): Field | undefined =>
  label.length > 40 ? undefined : BY_LABEL.get(headerKey(label));

/** Labels of what is said about a requirement, and is not kept. */
const REMARK = /^(notes?|comments?|remarks?|examples?|sources?|status|origin|discussion|guidance|background)$/i;

export const isKnownLabel = (label: string): boolean => fieldNamed(label) !== undefined || REMARK.test(label);

/** A line of a requirement's own section or table. */
export interface Labelled {
  label?: string;
  value: string;
}

/** Splits "Priority: High" into its label and its value. A known label may stand alone, above its value. */
export function labelled(text: string): { label: string; value: string } | undefined {
  if (isKnownLabel(text.replace(/:$/, ""))) return { label: text.replace(/:$/, ""), value: "" };
  const [, label, value = ""] = /^(\p{L}[\p{L}, ]{0,29}?) ?[:：]\s+(.+)$/su.exec(text) ?? [];
  return label && label.split(" ").length <= 4 ? { label, value } : undefined;
}

/** The readers of documents mark struck-out text. It is no longer required. */
export const withoutStruck = (text: string): string => text.replace(/~~[^~]+~~ ?/g, "").trim();

/** A requirement from its text and its labelled fields, in any order. A line with no label continues the prose above it. */
export function fromFields(lines: Labelled[]): { requirement: Listed; skipped: string[] } {
  const requirement: Listed = { text: "" };
  const skipped: string[] = [];
  let open: Field | undefined = "text";
  for (const { label, value } of lines) {
    if (label !== undefined) open = fieldNamed(label);
    if (!value) continue;
    if (open) requirement[open] = joined([requirement[open], value], "\n");
    else skipped.push(joined([label, value], ": "));
    // Short fields may come before the text.
    if (open !== "text" && open !== "rationale" && open !== "verification")
      open = requirement.text ? undefined : "text";
  }
  return { requirement, skipped };
}
