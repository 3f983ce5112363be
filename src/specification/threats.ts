import type { Specification } from "../domain/specification.js";
import type { Threat } from "../domain/system-model.js";

type ThreatStatus = "addressed by a requirement" | "accepted as a risk" | "unaddressed";

/** An accepted risk says that requirements do not suffice, so it wins over them. */
export function threatStatusIn({ requirements, risks }: Specification): (threat: Threat) => ThreatStatus {
  const answered = new Set(requirements.flatMap(({ threats }) => threats));
  const accepted = new Set(risks.flatMap(({ on, id }) => (on === "threat" ? id : [])));
  return ({ id }) =>
    accepted.has(id) ? "accepted as a risk" : answered.has(id) ? "addressed by a requirement" : "unaddressed";
}

export function unansweredThreats(specification: Specification): Threat[] {
  const statusOf = threatStatusIn(specification);
  return specification.systemModel.threats.filter((threat) => statusOf(threat) === "unaddressed");
}
