import { ReqfuseError } from "../domain/errors.js";
import type { DecisionRequest, KindName } from "../review/decision.js";
import { typedRejection } from "../review/rejection-kinds.js";
import { SYSTEM_KINDS, type SystemFlags, systemFields } from "./system-kinds.js";

export const NONE = "none";

type TextFlag = "text" | "reason" | "title" | "rationale" | "verification" | "priority" | "owner" | "implementation";

type OwnFlag = "reviewBy" | "result" | "link" | "test" | "role";

export interface DecideFlags extends SystemFlags, Partial<Record<TextFlag | "as" | "rename" | "by" | OwnFlag, string>> {
  inDocument?: boolean;
  file?: { name: string; sha256: string };
  only?: string[];
  dismiss?: string[];
  sameMeaning?: boolean;
  adopt?: boolean;
  partial?: boolean;
  full?: boolean;
}

export interface Words {
  id: string;
  kind: KindName;
  others: string[];
  isControl: boolean;
}

export interface Syntax {
  /** What its first argument is, what follows the kind, and what it does. */
  help: [subject: string, usage: string, does: string];
  /** The request's fields that are not flags of the same name. Default: the candidate. */
  fields?(words: Words, flags: DecideFlags): object;
}

const onControl = ({ id }: Words) => ({ control: id });
const withOther = ({ id, others }: Words) => ({ candidate: id, other: others[0] });

const withControl = ({ id, others }: Words) => ({ candidate: id, control: others[0] });

const onRisk = ({ id }: Words) => ({ subject: id });

const onSuggestion = ({ id }: Words) => ({ suggestion: id });

function suggestion({ id, isControl }: Words, flags: DecideFlags): object {
  const { text, title, rationale, verification, result, test, link } = flags;
  const parts = { text, title, rationale, verification, result, test, link };
  const subject =
    isControl || id === "GEN"
      ? { type: "requirement", control: isControl ? id : undefined }
      : { type: result ? "evidence" : "rewording", requirement: id };
  const moved = Object.fromEntries(Object.keys(parts).map((flag) => [flag, undefined]));
  return { ...moved, change: given({ ...subject, ...parts }) };
}

function reversal({ id, isControl }: Words, { by }: DecideFlags): object {
  if (id === "last") return { by };
  return /^\d+$/.test(id) && !isControl ? { decision: Number(id) } : { subject: id };
}

const rejection = ({ id }: Words, { reason, as }: DecideFlags) => ({
  candidate: id,
  as: undefined,
  ...typedRejection(reason, as),
});

/** How `decide` is written for each kind. */
export const KINDS: Record<KindName, Syntax> = {
  accept: { help: ["ID", "[--text T]", "make it a requirement"] },
  reject: { help: ["ID", "[--reason R] [--as KIND]", "reject it"], fields: rejection },
  defer: { help: ["ID", "[--reason R]", "leave it for later"] },
  reopen: { help: ["ID", "", "make it undecided again"] },
  "duplicate-of": { help: ["ID", "OTHER", "dismiss it, and trace OTHER to its controls too"], fields: withOther },
  edit: { help: ["ID", "[--text T]", "reword it; also --title, --rationale and --verification"] },
  merge: { help: ["ID", "OTHER", "join two candidates"], fields: withOther },
  split: {
    help: ["ID", "STATEMENT...", "make these statements a candidate of their own"],
    fields: ({ id, others }) => ({ candidate: id, statements: others }),
  },
  lead: {
    help: ["ID", "STATEMENT", "make this statement its lead"],
    fields: ({ id, others }) => ({ candidate: id, statement: others[0] }),
  },
  set: { help: ["ID", "[--priority P]", "set its priority, --owner or --implementation"] },
  note: { help: ["ID", "--text T", "add a note, which is private unless it has --in-document"] },
  confirm: {
    help: ["ID", "", "confirm that a stale requirement is still right, or that a control does not apply"],
    fields: ({ id, isControl }) => (isControl ? { kind: "not-applicable", control: id } : { candidate: id }),
  },
  add: { help: ["CONTROL", "--text T", "add a requirement of your own; GEN is for no control"], fields: onControl },
  "not-applicable": {
    help: ["CONTROL", "[--reason R]", "exclude it (default reason: the one that the models gave)"],
    fields: onControl,
  },
  applicable: { help: ["CONTROL", "", "overrule an exclusion"], fields: onControl },
  parameter: {
    help: ["NAME", "[--text VALUE]", 'fill [[NAME]], or empty it with ""; also --only and --rename'],
    fields: ({ id }, { text }) => ({ name: id, value: text, text: undefined }),
  },
  retire: { help: ["ID", "--reason R", "retire a requirement; the reason is exported"] },
  "keep-wording": { help: ["ID", "", "keep its wording despite the wording warnings"] },
  "accept-risk": {
    help: ["ID", "--reason R --owner NAME --review-by DAY", "accept the risk of not meeting it; ID may be a threat"],
    fields: onRisk,
  },
  "close-risk": { help: ["ID", "", "end a risk's acceptance"], fields: onRisk },
  evidence: { help: ["ID", "--result R", "record a verification result, with --link, --file or --test"] },
  "withdraw-evidence": {
    help: ["ID", "SOURCE", "remove the evidence from this test, link or file"],
    fields: ({ id, others }) => ({ candidate: id, source: others[0] }),
  },
  approve: { help: ["BASELINE", "--role R", "same as the approve command"], fields: ({ id }) => ({ baseline: id }) },
  trace: {
    help: ["ID", "CONTROL [--partial]", "trace a requirement to it, or confirm that mapping"],
    fields: withControl,
  },
  untrace: { help: ["ID", "CONTROL", "remove that trace, or decline that mapping"], fields: withControl },
  covered: {
    help: ["CONTROL", "[--reason R]", "confirm that its partial traces together cover it"],
    fields: onControl,
  },
  inherit: {
    help: ["ID", "PLATFORM", `mark it as met by a shared platform, or "${NONE}"`],
    fields: ({ id, others: [from] }) => ({ candidate: id, from: from === NONE ? null : from }),
  },
  ...SYSTEM_KINDS,
  "link-issue": {
    help: ["ID", "KEY", "link it to a Jira issue"],
    fields: ({ id, others }) => ({ requirement: id, issue: { key: others[0] } }),
  },
  "unlink-issue": {
    help: ["ID", "", "unlink its issue, so that the next export creates a new one"],
    fields: ({ id }) => ({ requirement: id }),
  },
  suggest: {
    help: ["ID", "[--text T] [--result R]", "suggest as an agent; for a new requirement, ID is a control or GEN"],
    fields: suggestion,
  },
  take: { help: ["SUGGESTION", "[--text T]", "make an agent's suggestion your own decision"], fields: onSuggestion },
  dismiss: { help: ["SUGGESTION", "[--reason R]", "dismiss an agent's suggestion"], fields: onSuggestion },
  assign: {
    help: ["ID", "PERSON", `assign it, or a control, to a person or to "${NONE}"`],
    fields: ({ id, isControl, others: [to] }) => ({
      on: isControl ? "control" : "candidate",
      subject: id,
      to: to === NONE ? null : to,
    }),
  },
  comment: { help: ["ID", "--text T", "add a comment, which is never exported"] },
  undo: {
    help: ["ID", "", 'undo its last decision; ID may be a decision\'s number, or "last"'],
    fields: reversal,
  },
  redo: { help: ["ID", "", "redo an undone decision; ID as for undo"], fields: reversal },
};

/** The requests that a command line makes. What does not belong to its kind is left in, for the schema to refuse. */
export function requestsFor(words: Words, flags: DecideFlags): DecisionRequest[] {
  const { id, kind, others } = words;
  const {
    help: [subject, usage],
    fields = () => ({ candidate: id }),
  } = KINDS[kind];
  const [least, most] = usage.endsWith("...") ? [1, Infinity] : /^[A-Z]/.test(usage) ? [1, 1] : [0, 0];
  const needed = usage.replace(/\[.*?\]/g, "").match(/(?<=--)[a-z-]+/g) ?? [];
  const lacksFlag = needed.some((flag) => !(flag.replace(/-(.)/, (_, first) => first.toUpperCase()) in flags));
  if (others.length < least || others.length > most || lacksFlag)
    throw new ReqfuseError(`Write it as: reqfuse decide ${subject} ${kind} ${usage}`.trim());

  const cleared = (...names: TextFlag[]) =>
    given(Object.fromEntries(names.map((name) => [name, flags[name] === NONE ? null : flags[name]])));
  const { text, reason, as, rename, only, dismiss: dismissed, sameMeaning, adopt } = flags;
  const { inDocument, reviewBy, result, link, file, test, role } = flags;
  const main = {
    ...{ inDocument, reviewBy, result, link, file, test, role },
    ...{ kind, text, reason, as, rename, only, dismissed, sameMeaning, adopt },
    ...cleared("title", "rationale", "verification"),
    ...systemFields(flags, NONE),
    partial: flags.full ? false : flags.partial,
    ...fields(words, flags),
  };
  const assigned = cleared("priority", "owner", "implementation");
  // Accepting and setting a priority are so often done together that one command may do both.
  const both = kind === "accept" && Object.keys(assigned).length > 0;
  const requests = both ? [main, { kind: "set", candidate: id, ...assigned }] : [{ ...main, ...assigned }];
  return requests.map(given) as DecisionRequest[];
}

const given = (fields: object): object =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
