import type { DiffEntry, DiffPart, FieldChange, SpecificationDiff } from "../../domain/specification-diff.js";
import {
  contextChanges,
  describeAttributions,
  describeOtherChanges,
  describeTotals,
  subjectOf,
} from "../../review/describe-diff.js";
import { joined } from "../../text/plain-text.js";
import { bold, dim, type OutputLine, section, wrapped } from "../output.js";
import { timeText } from "./history.js";

/** As `git diff --word-diff` writes it. */
export const markedDiff = (diff: DiffPart[]): string =>
  diff.map(({ text, change }) => ({ same: text, added: `{+${text}+}`, removed: `[-${text}-]` })[change]).join("");

function entryLines(entry: DiffEntry & { fields?: FieldChange[] }): OutputLine[] {
  const indented = (lines: string[]): string[] => lines.flatMap((line) => wrapped(line, 4));
  return [
    `  ${joined([entry.id, entry.title], "  ")}`,
    ...indented(entry.fields?.map(({ field, diff }) => `${field}: ${markedDiff(diff)}`) ?? [entry.text]),
    ...indented(describeAttributions(entry, timeText)).map(dim),
  ];
}

export const diffView = (diff: SpecificationDiff): OutputLine[] => [
  bold(describeTotals(diff)),
  ...section("Added", diff.added, entryLines),
  ...section("Changed", diff.changed, entryLines),
  ...section("Retired", diff.retired, entryLines),
  ...contextChanges(diff).flatMap(([title, changes]) =>
    section(title, changes, (change) => wrapped(`${subjectOf(change)}: ${markedDiff(change.diff)}`, 2)),
  ),
  ...section("Other changes", describeOtherChanges(diff), (line) => wrapped(line, 2)),
];
