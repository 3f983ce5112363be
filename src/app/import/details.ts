import { PRIORITIES } from "../../domain/candidate.js";
import type { DecisionRequest } from "../../review/decision.js";
import type { TeamRequirement } from "./readers/imported.js";

/** What the team's table says of a requirement besides its wording. A priority on another scale is kept as a note. */
export function detailsOf(candidate: string, listed: TeamRequirement): DecisionRequest[] {
  const { title, verification, owner, priority: typed } = listed;
  const priority = PRIORITIES.find((name) => name === typed?.toLowerCase());
  const requests: DecisionRequest[] = [];
  if (title || verification) requests.push({ kind: "edit", candidate, title, verification });
  if (priority || owner) requests.push({ kind: "set", candidate, priority, owner });
  if (typed && !priority) requests.push({ kind: "note", candidate, text: `Priority: ${typed}` });
  return requests;
}
