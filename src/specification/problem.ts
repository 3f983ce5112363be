import { oneLine, printable } from "../text/plain-text.js";

export interface Problem {
  kind:
    | "unaccounted-control"
    | "stale-requirement"
    | "unset-parameter"
    | "doubtful-wording"
    | "unassessed-change"
    | "undrafted-change"
    | "overdue-risk"
    | "unverified-requirement"
    | "differs-from-baseline";
  /** The id of the control, requirement, candidate or threat. */
  subject: string;
  /** One printable line, which names the subject. */
  message: string;
}

export const problem = (kind: Problem["kind"], subject: string, message: string): Problem => ({
  kind,
  subject,
  message: oneLine(printable(message)),
});
