import { z } from "zod";
import type { Parameters } from "./blanks.js";
import { HALLUCINATIONS, type Hallucination, IMPLEMENTATIONS, PRIORITIES } from "./candidate.js";

const id = z.string().min(1).max(500);
const prose = z.string().trim().min(1, "must not be empty").max(20_000, "must not exceed 20,000 characters");

const onCandidate = <Kind extends string, Shape extends z.ZodRawShape>(kind: Kind, shape: Shape) =>
  z.strictObject({
    kind: z.literal(kind),
    candidate: id,
    /** The wording that the analyst had on screen. The decision is refused if a merge has changed it since. */
    seenText: z.string().optional(),
    ...shape,
  });

export const decisionSchema = z.discriminatedUnion("kind", [
  onCandidate("accept", { text: prose.optional(), reason: prose.optional() }),
  onCandidate("reject", {
    reason: prose.optional(),
    hallucination: z.enum(Object.keys(HALLUCINATIONS) as Hallucination[]).optional(),
  }),
  onCandidate("defer", { reason: prose.optional() }),
  onCandidate("reopen", {}),
  onCandidate("duplicate-of", { other: id }),
  onCandidate("edit", { text: prose.optional(), title: prose.optional(), verification: prose.optional() }),
  onCandidate("merge", { other: id }),
  onCandidate("split", { statements: z.array(id).min(1) }),
  onCandidate("lead", { statement: id }),
  onCandidate("set", {
    priority: z.enum(PRIORITIES).nullable().optional(),
    owner: prose.nullable().optional(),
    implementation: z.enum(IMPLEMENTATIONS).nullable().optional(),
  }),
  onCandidate("note", { text: prose }),
  onCandidate("confirm", {}),
  z.strictObject({ kind: z.literal("add"), control: id, text: prose, verification: prose.optional() }),
  z.strictObject({ kind: z.literal("not-applicable"), control: id, reason: prose.optional() }),
  z.strictObject({ kind: z.literal("applicable"), control: id }),
  z.strictObject({ kind: z.literal("parameter"), name: id, value: prose }),
  z.strictObject({
    kind: z.literal("undo"),
    /** The number of the decision to take back. */
    decision: z.int().positive().optional(),
    /** Or the candidate, requirement or control whose last decision to take back. With neither, the last of all. */
    subject: id.optional(),
  }),
]);

/** What an analyst asks to settle. */
export type DecisionRequest = z.infer<typeof decisionSchema>;
export type DecisionKind = DecisionRequest["kind"];
export type RequestOf<Kind extends DecisionKind> = Extract<DecisionRequest, { kind: Kind }>;

/** What a requirement rested on when it was accepted or confirmed. A change to any of it makes it stale. */
export interface Grounds {
  /** The text of each control that it traces to, by id. */
  controls: Record<string, string>;
  passages: string[];
  /** The parameters whose values the models wrote into its wording. */
  parameters: Parameters;
}

/** A candidate that a decision brings into being. */
export interface NewCandidate {
  id: string;
  text: string;
  lead: string;
  statements: string[];
}

/** What is worked out once, when a decision is made, so that replaying it never depends on later code or data. */
interface Findings {
  accept: { requirement: string; grounds: Grounds; variants: NewCandidate[] };
  reject: { reopened: string[] };
  edit: { variants: NewCandidate[] };
  "duplicate-of": { controlText: string };
  /** The requirement that ceases to be, when both were accepted. */
  merge: { retired?: string };
  split: { part: NewCandidate; text?: string };
  lead: { text?: string };
  confirm: { grounds: Grounds };
  add: { candidate: string; requirement: string; grounds: Grounds };
  /** `overrules` says that runs had drafted for the control, so that more such drafts are no news. */
  "not-applicable": { reason: string; controlText: string; edition: number; overrules: boolean };
  undo: { decision: number };
}

export type ActOf<Kind extends DecisionKind> = RequestOf<Kind> &
  (Kind extends keyof Findings ? Findings[Kind] : unknown);

/** A request with its ids resolved and its findings added. */
export type Act = { [Kind in DecisionKind]: ActOf<Kind> }[DecisionKind];

export interface Signature {
  /** Its place in the log, from 1. */
  number: number;
  by: string;
  /** ISO 8601, UTC. */
  at: string;
  /** Decisions made together share this, and are undone together. */
  batch: string;
  /** The browser tab or program that sent it, if it said. */
  client?: string;
  /** The candidates that it touches or makes, or else its control or parameter. */
  subjects: string[];
}

/** An entry of the log. Appended, never overwritten. */
export type Decision = Act & Signature;
