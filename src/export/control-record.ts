import type { Control } from "../domain/catalog.js";
import type { ControlAccount, Coverage } from "../domain/specification.js";
import { plural } from "../domain/wording.js";
import { joined, oneLine } from "../text/plain-text.js";

/** With a full stop at its end, unless it has a mark there or is empty. */
export const asSentence = (text: string): string => text.trim().replace(/(?<=[\p{L}\p{N})])$/u, ".");

export const controlName = ({ id, title }: Pick<Control, "id" | "title">): string => joined([id, title], " ");

/** A catalogue that states no version has a digest for one, which tells a reader nothing. */
export const isDigest = (version: string): boolean => /^[\da-f]{16}$/.test(version);

export const catalogName = ({ catalog: { title, version } }: ControlAccount): string =>
  oneLine(joined([title, version && !isDigest(version) && `version ${version}`], ", "));

export const COVERAGE_LABELS: Record<Coverage, string> = {
  covered: "Covered",
  open: "Open",
  "not-applicable": "Not applicable",
  "risk-accepted": "Risk accepted",
  failed: "Failed",
};

/** An exclusion by models is always labelled differently from one that a person confirmed. */
export function statusLabel({ coverage, confirmedBy }: ControlAccount): string {
  return coverage === "not-applicable" && confirmedBy === null
    ? "Not applicable (unconfirmed)"
    : COVERAGE_LABELS[coverage];
}

function groundsOf({ coverage, reason, confirmedBy, partial, coveredBy }: ControlAccount): string {
  const sentence = asSentence(reason ?? "");
  switch (coverage) {
    case "covered":
      return coveredBy ? `${coveredBy} confirmed that its partial requirements together cover it.` : "";
    case "open":
      return partial?.length ? "It is met only in part." : "No requirement has been accepted.";
    case "risk-accepted":
      return `It has no requirement, and that risk was accepted: ${sentence}`;
    case "failed":
      return sentence ? `Drafting failed: ${sentence}` : "Drafting failed.";
    case "not-applicable": {
      const witness =
        confirmedBy === null ? "Proposed by models; no person has confirmed it." : `Confirmed by ${confirmedBy}.`;
      return `${sentence || "No reason was given."} ${witness}`;
    }
  }
}

/** The reason for the control's status, and how much of its queue is still to be read. */
export const remarksOn = (control: ControlAccount): string =>
  joined(
    [
      control.ruledApplicableBy && `${control.ruledApplicableBy} ruled that it applies.`,
      groundsOf(control),
      control.unread > 0 && `${plural(control.unread, "candidate")} unread or deferred.`,
    ],
    " ",
  );
