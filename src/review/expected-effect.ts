import type { Implementation, Priority, Status } from "../domain/candidate.js";
import { type DecisionRequest, kindOf } from "./decision.js";

interface Effect {
  status?: Status;
  text?: string;
  title?: string | null;
  related?: string;
  requirement?: null;
  stale?: false;
  retired?: boolean;
  priority?: Priority | null;
  owner?: string | null;
  implementation?: Implementation | null;
}

/** What a request will make of its candidate's row, as far as the request alone tells. A screen shows this at once. */
export function expectedEffect(request: DecisionRequest): Effect {
  const { status } = kindOf(request);
  const effect: Effect = { status, requirement: status && status !== "accepted" ? null : undefined };
  if (request.kind === "accept" || request.kind === "edit")
    Object.assign(effect, { text: request.text, title: request.title });
  if (request.kind === "duplicate-of") effect.related = request.other;
  if (status === "rejected") effect.retired = request.kind === "retire";
  if (request.kind === "confirm") effect.stale = false;
  if (request.kind === "set") {
    const { priority, owner, implementation } = request;
    Object.assign(effect, { priority, owner, implementation });
  }
  return Object.fromEntries(Object.entries(effect).filter(([, value]) => value !== undefined));
}
