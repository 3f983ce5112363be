import { isOverdue } from "../../domain/risk.js";
import type { AcceptedRisk } from "../../domain/specification.js";
import { joined } from "../../text/plain-text.js";
import { dayOf } from "../summary.js";
import { type Span, type Table, table } from "./blocks.js";
import { withBlanks } from "./requirements.js";

const SUBJECTS: Record<AcceptedRisk["on"], (id: string) => string> = {
  candidate: () => "Not made a requirement",
  requirement: (id) => `${id} is not met`,
  threat: (id) => `Threat ${id}`,
};

function subjectOf({ on, id, text, controls, threats }: AcceptedRisk): Span[] {
  const touched = [...controls, ...threats].filter((other) => other !== id).join(", ");
  return [
    { text: `${SUBJECTS[on](id)}\n`, mark: "strong" },
    ...withBlanks(text),
    { text: touched && `\nConcerns ${touched}`, mark: "quiet" },
  ];
}

/** `date` is the document's own, so that a baseline reads the same in any year. */
export const risksTable = (risks: AcceptedRisk[], date: string): Table[] =>
  table(
    { Risk: 37, Reason: 29, Owner: 12, "Accepted by": 13, "Review by": 11.5 },
    risks.map((risk) => [
      subjectOf(risk),
      risk.reason,
      risk.owner,
      `${risk.by}\n${dayOf(risk.at)}`,
      joined([risk.reviewBy, isOverdue(risk, date) && "(overdue)"], "\n"),
    ]),
  );
