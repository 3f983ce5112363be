import { WORDING_FIELDS } from "../../domain/decision.js";
import { isOverdue } from "../../domain/risk.js";
import { type Decision, describeDecision } from "../../review/decision.js";
import { labelOf } from "../../review/ids.js";
import { type Rewording, sideEffectsOf } from "../../review/rewording.js";
import { wordingDoubts } from "../../text/wording-doubts.js";
import { dim, type OutputLine, wrapped } from "../output.js";

const changeLines = (change: Rewording): OutputLine[] => [
  dim(`  ${labelOf(change)}${sideEffectsOf(change)}`),
  ...WORDING_FIELDS.flatMap((field) => {
    const [before, after] = [change.before[field] ?? "", change.after[field] ?? ""];
    if (before === after) return field === "text" ? wrapped(after, 4) : [];
    return [...wrapped(`${field} before: ${before}`, 4), ...wrapped(`${field} after:  ${after}`, 4)];
  }),
];

/** What each decision did, with every wording that a parameter changed. */
export const decisionsView = (decisions: Decision[]): OutputLine[] =>
  decisions.flatMap((decision) => [
    describeDecision(decision),
    ...(decision.kind === "parameter" ? decision.changes.flatMap(changeLines) : []),
  ]);

/** What whoever made the decisions may want to follow up. */
export const hintsOn = (decisions: Decision[]): string[] =>
  decisions.flatMap((made) => {
    if (made.kind === "reject" && made.requirement)
      return `A rejection's reason is not exported. To give one that is: reqfuse decide ${made.requirement} retire --reason R`;
    if (made.kind === "accept-risk" && isOverdue(made, made.at))
      return `note: ${made.reviewBy} has passed, so the risk is overdue already, and "reqfuse check" fails.`;
    const isWorded = made.kind === "accept" || made.kind === "add" || made.kind === "edit";
    return isWorded ? wordingDoubts(made.wording.text).map(({ message }) => `note: ${message}`) : [];
  });
