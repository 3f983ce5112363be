import { HALLUCINATIONS } from "../domain/candidate.js";
import type { DecisionKind, DecisionRequest } from "../domain/decision.js";
import { ReqfuseError } from "../domain/errors.js";

/** How `decide` is written for each kind: what its first argument is, what follows, and what it does. */
export const KINDS = {
  accept: ["ID", "[--text T]", "make it a requirement"],
  reject: ["ID", "[--reason R]", `R is free text, or a kind such as ${Object.keys(HALLUCINATIONS)[0]}`],
  defer: ["ID", "[--reason R]", "leave it for later"],
  reopen: ["ID", "", "make it undecided again"],
  "duplicate-of": ["ID", "OTHER", "dismiss it, and trace OTHER to its control too"],
  edit: ["ID", "--text T", "reword it; also --title and --verification"],
  merge: ["ID", "OTHER", "join two candidates of one control"],
  split: ["ID", "STATEMENT...", "make these statements a candidate of their own"],
  lead: ["ID", "STATEMENT", "change its lead"],
  set: ["ID", "--priority P", "also --owner and --implementation"],
  note: ["ID", "--text T", "add a note"],
  confirm: ["ID", "", "a stale requirement as still right, or a control as not applicable"],
  add: ["CONTROL", "--text T", "add a requirement of your own"],
  "not-applicable": ["CONTROL", "[--reason R]", "exclude it, by default for the models' reason"],
  applicable: ["CONTROL", "", "overrule an exclusion"],
  parameter: ["NAME", "--text VALUE", "fill a [[blank]] wherever it stands"],
  undo: ["ID", "", 'take back its last decision; ID may be "last"'],
} as const satisfies Record<DecisionKind, readonly [string, string, string]>;

export type Kind = keyof typeof KINDS;

export type DecideFlags = Partial<
  Record<"text" | "reason" | "title" | "verification" | "priority" | "owner" | "implementation", string>
>;

interface Words {
  id: string;
  kind: Kind;
  others: string[];
  isControl: boolean;
}

/** The requests that a command line makes. What does not belong to its kind is left in, for the schema to refuse. */
export function requestFor(words: Words, flags: DecideFlags): DecisionRequest[] {
  const { id, kind, others } = words;
  const [, usage] = KINDS[kind];
  const [least, most] = usage.endsWith("...") ? [1, Infinity] : /^[A-Z]/.test(usage) ? [1, 1] : [0, 0];
  const lacksText = usage.startsWith("--text") && kind !== "edit" && flags.text === undefined;
  if (others.length < least || others.length > most || lacksText) {
    throw new ReqfuseError(`Write it as: reqfuse decide ${KINDS[kind][0]} ${kind} ${usage}`.trim());
  }

  const { text, reason, title, verification } = flags;
  const orNone = (value: string | undefined) => (value === "none" ? null : value);
  const fields = given({
    priority: orNone(flags.priority),
    owner: orNone(flags.owner),
    implementation: orNone(flags.implementation),
  });
  const main = { kind, ...given({ text, reason, title, verification }), ...particulars(words, flags) };
  const hasFields = Object.keys(fields).length > 0;
  // Accepting and setting a priority are so often done together that one command may do both.
  const requests =
    kind === "accept" && hasFields ? [main, { kind: "set", candidate: id, ...fields }] : [{ ...main, ...fields }];
  return requests.map(given) as DecisionRequest[];
}

const given = (fields: object): object =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));

function particulars({ id, kind, others, isControl }: Words, { text, reason }: DecideFlags): object {
  switch (kind) {
    case "duplicate-of":
    case "merge":
      return { candidate: id, other: others[0] };
    case "split":
      return { candidate: id, statements: others };
    case "lead":
      return { candidate: id, statement: others[0] };
    case "confirm":
      return isControl ? { kind: "not-applicable", control: id } : { candidate: id };
    case "parameter":
      return { name: id, value: text, text: undefined };
    case "undo":
      return id === "last" ? {} : { subject: id };
    case "reject": {
      const named = reason?.trim().toLowerCase().replace(/\s+/g, "-") ?? "";
      return Object.hasOwn(HALLUCINATIONS, named)
        ? { candidate: id, hallucination: named, reason: undefined }
        : { candidate: id };
    }
    default:
      return KINDS[kind][0] === "CONTROL" ? { control: id } : { candidate: id };
  }
}
