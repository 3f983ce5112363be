import type { Specification } from "../../domain/specification.js";
import { capitalised, clip, joined, oneLine } from "../../text/plain-text.js";
import { dayOf } from "../summary.js";
import { type OutlineBlock, table } from "./blocks.js";

import { requirementLinks, withBlanks } from "./requirements.js";

export function requirementList({ requirements }: Specification): OutlineBlock[] {
  const anyEvidence = requirements.some(({ evidence }) => evidence.length > 0);
  const rows = requirements.map((requirement) => [
    requirementLinks([requirement]),
    withBlanks(requirement.title || clip(oneLine(requirement.text), 80)),
    capitalised(requirement.priority ?? ""),
    requirement.owner ?? "",
    anyEvidence ? capitalised(requirement.verificationStatus) : "",
  ]);
  return table({ ID: 12, Requirement: 52, Priority: 10, Owner: 18, Verification: 13 }, rows);
}

export const retiredTable = ({ retired }: Specification): OutlineBlock[] =>
  table(
    { ID: 11, "Last wording": 43, Reason: 31, Retired: 15 },
    retired.map(({ id, title, text, reason, replacedBy, by, at }) => [
      id,
      [{ text: title ? `${title}\n` : "", mark: "strong" }, ...withBlanks(text)],
      joined([reason, replacedBy && !reason.includes(replacedBy) && `Replaced by ${replacedBy}`], "\n"),
      `${dayOf(at)}\n${by}`,
    ]),
  );
