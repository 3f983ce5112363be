import type { Baseline } from "../../domain/baseline.js";
import type { Coverage } from "../../domain/specification.js";
import type { DiffEntry, FieldChange, SpecificationDiff } from "../../domain/specification-diff.js";
import { capitalised, joined, oneLine } from "../../text/plain-text.js";
import { asSentence, COVERAGE_LABELS } from "../control-record.js";
import { dayOf } from "../summary.js";
import { facts, heading, numbered, type Outline, type OutlineBlock, paragraph, type Span, table } from "./blocks.js";
import { withBlanks } from "./requirements.js";
import { risksTable } from "./risks.js";
import { approvers, versionName } from "./version.js";

function sideOf(baseline: Baseline | null, updatedAt: string): string {
  if (!baseline) return `${versionName(null, updatedAt)}, not approved`;
  const approval = baseline.approvals.length > 0 ? `Approved by ${approvers(baseline).join("; ")}.` : "Not approved.";
  return `${versionName(baseline, updatedAt)}, issued by ${baseline.author} on ${dayOf(baseline.at)}. ${approval}`;
}

const decided = ({ decisions }: DiffEntry): string =>
  decisions
    .map(
      ({ action, by, at, reason }) =>
        `${dayOf(at)}, ${by}: ${asSentence(action)} ${reason ? `Reason: ${asSentence(reason)}` : "No reason was given for the document."}`,
    )
    .join("\n") || "No decision in review made this change.";

const entryHeading = ({ id, title }: DiffEntry): OutlineBlock[] => [heading(3, joined([id, title], " "))];

const inFull = (entry: DiffEntry): OutlineBlock[] => [
  ...entryHeading(entry),
  ...paragraph(withBlanks(entry.text), "requirement"),
  facts({
    Rationale: withBlanks(entry.rationale ?? ""),
    Verification: withBlanks(entry.verification ?? ""),
    Decision: decided(entry),
  }),
];

const wordByWord = ({ diff }: FieldChange): Span[] =>
  diff.map(({ text, change }) => ({ text, mark: change === "same" || !text.trim() ? undefined : change }));

function changed(entry: SpecificationDiff["changed"][number]): OutlineBlock[] {
  const wording = entry.fields.find(({ field }) => field === "text");
  const others = entry.fields.filter((change) => change !== wording);
  // A parameter's name is the user's text, which a label may not be.
  const rows = others.map((change): { label: string; spans: Span[] } => {
    const [label = "", ...name] = change.field.split(" ");
    const lead: Span[] = name.length > 0 ? [{ text: `${name.join(" ")}: ` }] : [];
    return { label: capitalised(label), spans: [...lead, ...wordByWord(change)] };
  });
  return [
    ...entryHeading(entry),
    ...paragraph(wording ? wordByWord(wording) : withBlanks(entry.text), "requirement"),
    { kind: "facts", facts: [...rows, { label: "Decision", spans: [{ text: decided(entry) }] }] },
  ];
}

const standing = (coverage: Coverage | null): string => (coverage ? COVERAGE_LABELS[coverage] : "Not considered");

const LEGEND: Span[] = [
  { text: "Words that were " },
  { text: "removed", mark: "removed" },
  { text: " and " },
  { text: "added", mark: "added" },
  { text: " are marked like this. A requirement whose text has no mark changed only in what is listed under it." },
];

export function diffOutline(diff: SpecificationDiff): Outline {
  const { from, to, updatedAt, added, retired, risks } = diff;
  const date = to?.at ?? updatedAt;
  const summary = facts({
    From: sideOf(from, updatedAt),
    To: sideOf(to, updatedAt),
    Summary: to?.summary ?? "",
    Requirements: `${added.length} added, ${diff.changed.length} changed, ${retired.length} retired, ${diff.unchanged} unchanged`,
    Description: diff.descriptionChanged
      ? "The system description has changed."
      : "The system description is the same.",
  });
  const controls = diff.controls.map(({ id, before, after, reason }) => [
    id,
    standing(before),
    standing(after),
    reason ?? "",
  ]);
  return {
    title: "Changes to the security requirements",
    subtitle: oneLine(diff.system),
    version: oneLine(`${versionName(from, updatedAt)} to ${versionName(to, updatedAt)}`),
    date,
    blocks: [
      summary,
      ...numbered([
        {
          title: "Requirements",
          subsections: [
            { title: "Added", blocks: added.flatMap(inFull) },
            {
              title: "Changed",
              blocks:
                diff.changed.length > 0 ? [...paragraph(LEGEND, "caption"), ...diff.changed.flatMap(changed)] : [],
            },
            { title: "Retired", blocks: retired.flatMap(inFull) },
          ],
        },
        { title: "Controls", blocks: table({ Control: 16, Before: 17, After: 17, Reason: 50 }, controls) },
        { title: "Risks newly accepted", blocks: risksTable(risks.added, date) },
        { title: "Acceptances that have ended", blocks: risksTable(risks.ended, from.at) },
      ]),
    ],
  };
}
