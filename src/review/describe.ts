import type { Decision } from "../domain/decision.js";
import { plural } from "../domain/wording.js";

/** What a decision did, in a line. */
export function describeDecision(decision: Decision): string {
  const [subject] = decision.subjects;
  const because = "reason" in decision && decision.reason ? `: ${decision.reason}` : "";
  const variants = "variants" in decision ? decision.variants.map(({ id }) => id) : [];
  const tail =
    variants.length > 0
      ? `; ${plural(variants.length, "variant")} left for the tail of the queue (${variants.join(", ")})`
      : "";
  switch (decision.kind) {
    case "accept":
      return `Accepted ${subject} as ${decision.requirement}${because}${tail}`;
    case "reject":
      return `Rejected ${subject}${decision.hallucination ? ` as ${decision.hallucination}` : ""}${because}`;
    case "defer":
      return `Deferred ${subject}${because}`;
    case "reopen":
      return `Reopened ${subject}`;
    case "duplicate-of":
      return `Marked ${subject} as a duplicate of ${decision.other}`;
    case "edit":
      return `Edited ${subject}${tail}`;
    case "merge":
      return `Merged ${subject} and ${decision.other}${decision.retired ? `; ${decision.retired} and its wording are retired` : ""}`;
    case "split":
      return `Split ${decision.part.id} off ${subject}`;
    case "lead":
      return `Made ${decision.statement} the lead of ${subject}`;
    case "set": {
      const { priority, owner, implementation } = decision;
      const given = Object.entries({ priority, owner, implementation }).filter(([, value]) => value !== undefined);
      return `Set ${given.map(([name, value]) => `${name} to ${value ?? "none"}`).join(", ")} on ${subject}`;
    }
    case "note":
      return `Noted on ${subject}: ${decision.text}`;
    case "confirm":
      return `Confirmed ${subject} as still right`;
    case "add":
      return `Added ${subject} as ${decision.requirement}`;
    case "not-applicable":
      return `Ruled ${subject} not applicable${because}`;
    case "applicable":
      return `Ruled ${subject} applicable`;
    case "parameter":
      return `Set [[${decision.name}]] to ${decision.value}`;
    case "undo":
      return `Undid decision ${decision.decision} on ${subject}`;
  }
}
