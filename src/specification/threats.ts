import type { Specification } from "../domain/specification.js";
import type { Threat } from "../domain/system-model.js";

type Standing = "addressed by a requirement" | "accepted as a risk" | "unaddressed";

/** An accepted risk says that requirements do not suffice, so it wins over them. */
export function threatStandingIn({ requirements, risks }: Specification): (threat: Threat) => Standing {
  const answered = new Set(requirements.flatMap(({ threats }) => threats));
  const accepted = new Set(risks.flatMap(({ on, id }) => (on === "threat" ? id : [])));
  return ({ id }) =>
    accepted.has(id) ? "accepted as a risk" : answered.has(id) ? "addressed by a requirement" : "unaddressed";
}

export function unansweredThreats(specification: Specification): Threat[] {
  const standingOf = threatStandingIn(specification);
  return specification.systemModel.threats.filter((threat) => standingOf(threat) === "unaddressed");
}
