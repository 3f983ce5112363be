import type { AcceptedRisk } from "../../src/domain/specification.js";
import { FormDialog } from "../dialogs/form-dialog.js";
import { decide } from "../state/decisions.js";
import { openDialog } from "../state/navigation.js";

type Known = Partial<Pick<AcceptedRisk, "reason" | "owner">> & { seenText?: string };

/** `subject` is the id of a candidate, a requirement or a threat. */
export function askForRisk(subject: string, text: string, { reason, owner, seenText }: Known = {}): void {
  openDialog(
    <FormDialog
      title={`Accept the risk on ${subject}`}
      lead={text}
      fields={{
        reason: { label: "Reason (exported)", value: reason, rows: 3, required: true },
        owner: { label: "Risk owner", value: owner, required: true },
        reviewBy: { label: "Review by", type: "date", required: true },
      }}
      action="Accept the risk"
      onConfirm={(terms) => decide([{ kind: "accept-risk", subject, seenText, ...terms }])}
    />,
  );
}
