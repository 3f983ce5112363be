import { ReqfuseError } from "../domain/errors.js";
import { parseInput } from "../domain/parse-input.js";
import { DECISION_KINDS, type DecisionRequest, type KindName } from "../review/decision.js";
import { FIELDS } from "../review/decision-fields.js";
import { decisionSchema } from "../review/decision-schema.js";

const fieldsOf = (kind: string): string[] => ["kind", ...Object.keys(DECISION_KINDS[kind as KindName].fields(FIELDS))];

/** Refuses what the project would refuse in a request's shape, but names the flags that were typed. */
export function checkFlags(request: DecisionRequest, flags: object): void {
  const nameOf = (field: string): string => {
    const flag = field === "dismissed" ? "dismiss" : field;
    return flag in flags ? `--${flag.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}` : `"${field}"`;
  };
  const extra = Object.keys(request).filter((field) => !fieldsOf(request.kind).includes(field));
  if (extra.length > 0) {
    const takers = Object.keys(DECISION_KINDS).filter((kind) => extra.every((field) => fieldsOf(kind).includes(field)));
    const advice = takers.length === 1 ? ` Use "${takers[0]}" for that, in a command of its own.` : "";
    throw new ReqfuseError(`"${request.kind}" does not take ${extra.map(nameOf).join(" or ")}.${advice}`);
  }
  parseInput(decisionSchema, request, `decide ${request.kind}`, nameOf);
}
