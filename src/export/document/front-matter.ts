import { approverName, type Baseline } from "../../domain/baseline.js";
import type { Specification } from "../../domain/specification.js";
import { plural } from "../../domain/wording.js";
import { joined } from "../../text/plain-text.js";
import { asSentence } from "../control-record.js";
import { dayOf, minuteOf, versionFacts } from "../summary.js";
import { facts, type OutlineBlock, paragraph, table } from "./blocks.js";
import { approvers } from "./version.js";

function approvals(baseline: Baseline | null): OutlineBlock[] {
  if (!baseline) return paragraph("This is a working draft. It has not been issued for approval.");
  const rows = baseline.approvals.map((approval) => [approverName(approval), approval.role, minuteOf(approval.at)]);
  return rows.length > 0
    ? table({ Name: 40, Role: 40, Date: 20 }, rows)
    : paragraph("Nobody has approved this version yet.");
}

function changesIn({ counts: { requirements, added, changed, retired }, summary }: Baseline, isFirst: boolean): string {
  const counted = isFirst ? "" : `: ${added} added, ${changed} changed, ${retired} retired`;
  return joined([asSentence(summary ?? ""), `${plural(requirements, "requirement")}${counted}.`], " ");
}

function revisionHistory({ revisions, baseline, updatedAt }: Specification): OutlineBlock[] {
  const rows = revisions.map((revision, index) => [
    revision.name,
    dayOf(revision.at),
    revision.author,
    changesIn(revision, index === 0),
    approvers(revision).join("\n") || "Not approved",
  ]);
  if (rows.length === 0) return paragraph("No version has been issued.");
  const draft = baseline ? [] : [["Draft", dayOf(updatedAt), "", "This document.", "Not approved"]];
  return table({ Version: 11, Date: 12, Author: 15, Changes: 34, Approval: 28 }, [...rows, ...draft]);
}

export const titlePageOf = (specification: Specification): OutlineBlock[] => [
  facts(versionFacts(specification)),
  ...paragraph("Approvals", "label"),
  ...approvals(specification.baseline),
  ...paragraph("Revision history", "label"),
  ...revisionHistory(specification),
];
