import type { ZodType } from "zod";
import type { Signature } from "../domain/decision.js";
import type { Fields } from "./decision-fields.js";
import type { DecisionKind, RequestOf } from "./decision-kind.js";
import { accept, add, confirm } from "./kinds/accept.js";
import { keepWording, note, set } from "./kinds/annotate.js";
import { answer, scopeNote } from "./kinds/answer.js";
import { approve } from "./kinds/approve.js";
import { assign, comment } from "./kinds/collaborate.js";
import { applicable, notApplicable } from "./kinds/control.js";
import { defer, duplicateOf, reject, reopen, retire } from "./kinds/dismiss.js";
import { edit, lead, split } from "./kinds/edit.js";
import { element, join, zone } from "./kinds/element.js";
import { evidence, withdrawEvidence } from "./kinds/evidence.js";
import { flow, link, threat } from "./kinds/flow-and-threat.js";
import { inherit } from "./kinds/inherit.js";
import { linkIssue, unlinkIssue } from "./kinds/issue.js";
import { merge } from "./kinds/merge.js";
import { nameSystem } from "./kinds/name-system.js";
import { parameter } from "./kinds/parameter.js";
import { remove } from "./kinds/remove.js";
import { acceptRisk, closeRisk } from "./kinds/risk.js";
import { dismiss, take } from "./kinds/settle-suggestion.js";
import { suggest } from "./kinds/suggest.js";
import { covered, trace, untrace } from "./kinds/trace.js";
import { redo, undo } from "./kinds/undo.js";

/** Every kind of decision. Requests, their validation and the log's types derive from this. */
export const DECISION_KINDS = {
  accept,
  reject,
  defer,
  reopen,
  "duplicate-of": duplicateOf,
  edit,
  merge,
  split,
  lead,
  set,
  note,
  confirm,
  add,
  "not-applicable": notApplicable,
  applicable,
  parameter,
  retire,
  "keep-wording": keepWording,
  "accept-risk": acceptRisk,
  "close-risk": closeRisk,
  evidence,
  "withdraw-evidence": withdrawEvidence,
  approve,
  trace,
  untrace,
  covered,
  inherit,
  element,
  join,
  zone,
  flow,
  threat,
  remove,
  link,
  answer,
  "scope-note": scopeNote,
  "name-system": nameSystem,
  "link-issue": linkIssue,
  "unlink-issue": unlinkIssue,
  suggest,
  take,
  dismiss,
  assign,
  comment,
  undo,
  redo,
};

type Kinds = typeof DECISION_KINDS;

export type KindName = keyof Kinds;

/** A decision that a person asks to make. */
export type DecisionRequest<Name extends KindName = KindName> = {
  [Kind in Name]: { kind: Kind } & RequestOf<Kinds[Kind]["fields"]>;
}[Name];

/** A request with its ids resolved and its findings added. */
export type UnsignedDecision<Name extends KindName = KindName> = {
  [Kind in Name]: { kind: Kind } & Parameters<Kinds[Kind]["describe"]>[0];
}[Name];

/** An entry of the log. Appended, never overwritten. */
export type Decision<Name extends KindName = KindName> = UnsignedDecision<Name> & Signature;

type AnyKind = DecisionKind<(fields: Fields) => { kind: ZodType<KindName> }, object>;

/** The table's entry for a request or decision. It takes only that kind, which the compiler cannot follow. */
export const kindOf = ({ kind }: { kind: KindName }): AnyKind => DECISION_KINDS[kind] as unknown as AnyKind;

/** What a decision did, in a line. */
export function describeDecision(decision: UnsignedDecision & Pick<Signature, "suggested">): string {
  const { suggested } = decision;
  const origin = suggested ? ` (suggested by the agent ${suggested.agent} as ${suggested.id})` : "";
  return kindOf(decision).describe(decision) + origin;
}
