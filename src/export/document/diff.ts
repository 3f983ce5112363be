import type { Baseline } from "../../domain/baseline.js";
import type { Coverage } from "../../domain/specification.js";
import type { DiffEntry, DiffPart, FieldChange, SpecificationDiff } from "../../domain/specification-diff.js";
import { plural } from "../../domain/wording.js";
import { contextChanges, subjectOf } from "../../review/describe-diff.js";
import { capitalised, joined, oneLine } from "../../text/plain-text.js";
import { asSentence, COVERAGE_LABELS } from "../control-record.js";
import { dayOf } from "../summary.js";
import {
  facts,
  heading,
  numbered,
  type Outline,
  type OutlineBlock,
  paragraph,
  type Span,
  sharingLine,
  table,
} from "./blocks.js";
import { withBlanks } from "./requirements.js";
import { risksTable } from "./risks.js";
import { approvers, versionName } from "./version.js";

function sideOf(baseline: Baseline | null, updatedAt: string): string {
  if (!baseline) return `${versionName(null, updatedAt)}, not approved`;
  const approval = baseline.approvals.length > 0 ? `Approved by ${approvers(baseline).join("; ")}.` : "Not approved.";
  return `${versionName(baseline, updatedAt)}, issued by ${baseline.author} on ${dayOf(baseline.at)}. ${approval}`;
}

function decided({ decisions }: DiffEntry): string {
  if (decisions.length === 0) return "This change came from the settings or the source files, not from a decision.";
  const lines = decisions.map(({ action, by, at, reason }) =>
    joined([`${dayOf(at)}, ${by}: ${asSentence(action)}`, reason && `Reason: ${asSentence(reason)}`], " "),
  );
  return joined([...lines, !decisions.some(({ reason }) => reason) && "No reason is published."], "\n");
}

const entryHeading = ({ id, title }: DiffEntry): OutlineBlock[] => [heading(3, joined([id, title], " "))];

const inFull = (entry: DiffEntry): OutlineBlock[] => [
  ...entryHeading(entry),
  ...paragraph(withBlanks(entry.text), "requirement"),
  facts({
    Rationale: withBlanks(entry.rationale ?? ""),
    Verification: withBlanks(entry.verification ?? ""),
    Elements: entry.elements.join(", "),
    ...sharingLine({
      Priority: entry.priority
        ? `${capitalised(entry.priority)}${entry.prioritySetBy ? "" : ", a model's suggestion"}`
        : "",
      Owner: entry.owner ?? "",
      Controls: entry.controls.join(", "),
      Threats: entry.threats.join(", "),
    }),
    Decision: decided(entry),
  }),
];

/** Each side on a line of its own, so that it also reads without colour, aloud, and as plain text. */
function wordByWord({ diff }: FieldChange): Span[] {
  const side = (label: string, without: DiffPart["change"]): Span[] => {
    const spans = diff
      .filter(({ change }) => change !== without)
      .map(({ text, change }) => ({ text, mark: change === "same" || !text.trim() ? undefined : change }));
    return [{ text: label, mark: "quiet" }, ...(spans.length > 0 ? spans : [{ text: "None" }])];
  };
  return [...side("Was: ", "added"), ...side("\nNow: ", "removed")];
}

function changed(entry: SpecificationDiff["changed"][number]): OutlineBlock[] {
  const wording = entry.fields.find(({ field }) => field === "text");
  const others = entry.fields.filter((change) => change !== wording);
  // A parameter's name is the user's text, which a label may not be.
  const rows = others.map((change): { label: string; spans: Span[] } => {
    const [, label = change.field, name] = /^(parameter) (.*)/s.exec(change.field) ?? [];
    const lead: Span[] = name ? [{ text: `${name}: ` }] : [];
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
    Controls:
      diff.controls.length > 0 ? `${plural(diff.controls.length, "control")} changed status` : "None changed status.",
    "Accepted risks": `${risks.added.length} new, ${risks.ended.length} ended`,
    Outstanding: diff.coverage
      .flatMap((change): Span[] => {
        const [, topic] = /^Outstanding \((.*)\)$/.exec(change.field) ?? [];
        return topic ? [{ text: "\n" }, { text: `${capitalised(topic)}\n` }, ...wordByWord(change)] : [];
      })
      .slice(1),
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
  const confirmed = diff.confirmed.map(({ id, by, at, reason }) => [id, `${dayOf(at)}\n${by}`, reason ?? ""]);
  return {
    title: "Changes to the security requirements",
    subtitle: oneLine(diff.system),
    version: oneLine(`${versionName(from, updatedAt)} to ${versionName(to, updatedAt)}`),
    date,
    blocks: [
      summary,
      ...paragraph(LEGEND, "caption"),
      ...numbered([
        {
          title: "Requirements",
          subsections: [
            { title: "Added", blocks: added.flatMap(inFull) },
            { title: "Changed", blocks: diff.changed.flatMap(changed) },
            { title: "Retired", blocks: retired.flatMap(inFull) },
            {
              title: "Checked against the change, and kept",
              blocks: table({ Requirement: 15, Confirmed: 20, Reason: 65 }, confirmed),
            },
          ],
        },
        ...contextChanges(diff).map(([title, changes]) => ({
          title,
          blocks: table(
            { Subject: 25, Change: 75 },
            changes.map((change) => [subjectOf(change), wordByWord(change)]),
          ),
        })),
        { title: "Controls", blocks: table({ Control: 16, Before: 17, After: 17, Reason: 50 }, controls) },
        { title: "Risks newly accepted", blocks: risksTable(risks.added, date) },
        { title: "Risks no longer accepted", blocks: risksTable(risks.ended, from.at) },
      ]),
    ],
  };
}
