import type { Parameters } from "../domain/blanks.js";
import { type Signature, WORDING_FIELDS, type Wording } from "../domain/decision.js";
import { joined, oneLine } from "../text/plain-text.js";
import { type Candidate, isUnread, requirementOf } from "./candidate.js";
import { keepLinks } from "./links.js";
import type { Review } from "./review.js";
import { reopenAll } from "./status.js";
import { reopenTraces, tracedByHand } from "./traces.js";
import { fillWording, parametersOf, templateOf, valuesIn, type WordingSources, wordingOf } from "./wording.js";

/** A change to one candidate's wording, as a decision stores it. */
export interface Rewording {
  candidate: string;
  requirement?: string;
  wasDuplicateOf?: string;
  /** The parts of the template that change. */
  template: Partial<Wording>;
  /** As people read it. */
  before: Wording;
  after: Wording;
  /** What fills the blanks of `after`. */
  values: Parameters;
  sameMeaning: boolean;
  /** Whether its author takes the place of whoever accepted the requirement. */
  accepts: boolean;
  /**
   * What depended on the old wording: an implementation status, an accepted risk, an inheritance, the traces that
   * people made, and the candidates that were dismissed on it.
   */
  reopens: { implementation: boolean; risk?: true; inheritance?: true; traces?: string[]; candidates: string[] };
  /** The parameters whose values the edit removed, and which the wording no longer follows. */
  unlinked?: string[];
}

export interface Revision {
  template?: Partial<Wording>;
  /** Default: those in force. */
  parameters?: Parameters;
  sameMeaning?: boolean;
  /** The decision accepts the candidate, whatever its status was. */
  accepting?: boolean;
}

/** Undefined if nothing would change. */
export function rewordingOf(state: WordingSources, candidate: Candidate, revision: Revision): Rewording | undefined {
  const { parameters = parametersOf(state), accepting = candidate.status === "accepted" } = revision;
  const old = templateOf(state, candidate);
  const changed = Object.entries(revision.template ?? {}).filter(
    ([field, text]) => text !== undefined && text !== old[field as keyof Wording],
  );
  const template: Partial<Wording> = Object.fromEntries(changed);
  const whole = { ...old, ...template };
  const signed = accepting && candidate.requirement ? fillWording(old, candidate.values ?? {}) : undefined;
  const [before, after] = [signed ?? wordingOf(state, candidate), fillWording(whole, parameters)];
  if (changed.length === 0 && sameWording(before, after)) return undefined;

  const sameMeaning = revision.sameMeaning === true || oneLine(before.text) === oneLine(after.text);
  const traces = sameMeaning ? [] : tracedByHand(candidate);
  const dismissed = [...candidate.duplicates, ...(accepting || isUnread(candidate) ? [] : [candidate])];
  return {
    candidate: candidate.id,
    requirement: requirementOf(candidate),
    wasDuplicateOf: candidate.duplicateOf,
    template,
    before,
    after,
    values: valuesIn(whole, parameters),
    sameMeaning,
    accepts: accepting,
    reopens: {
      implementation: !sameMeaning && Boolean(candidate.implementation),
      ...(!sameMeaning && candidate.risk && { risk: true }),
      ...(!sameMeaning && candidate.inheritedFrom && { inheritance: true }),
      ...(traces.length > 0 && { traces }),
      candidates: sameMeaning ? [] : dismissed.map(({ id }) => id),
    },
  };
}

type Edit = Partial<Wording> & { template?: boolean; sameMeaning?: boolean };

/** The rewording that a request asks for. Unless it sends templates, its texts are taken as filled in. */
export function editOf(state: WordingSources, candidate: Candidate, edit: Edit, accepting?: true) {
  const [old, parameters] = [templateOf(state, candidate), parametersOf(state)];
  const template: Partial<Record<keyof Wording, string | null>> = {};
  const unlinked = new Set<string>();
  for (const field of WORDING_FIELDS) {
    const text = edit[field];
    const linked = text && !edit.template ? keepLinks(text, old[field] ?? "", parameters) : undefined;
    template[field] = linked?.template ?? text;
    for (const name of linked?.dropped ?? []) unlinked.add(name);
  }
  const { sameMeaning } = edit;
  const rewording = rewordingOf(state, candidate, { template: template as Partial<Wording>, sameMeaning, accepting });
  return rewording && unlinked.size > 0 ? { ...rewording, unlinked: [...unlinked] } : rewording;
}

const sameWording = (a: Wording, b: Wording): boolean => WORDING_FIELDS.every((field) => a[field] === b[field]);

export function applyRewording(review: Review, rewording: Rewording | undefined, signature: Signature): void {
  const candidate = rewording && review.find(rewording.candidate);
  if (!candidate) return;
  settleWording(candidate, rewording);
  addVersion(candidate, rewording.after, { ...signature, sameMeaning: rewording.sameMeaning });
  const { by, at } = signature;
  if (rewording.accepts && candidate.decided) candidate.decided = { ...candidate.decided, by, at };
  if (rewording.reopens.implementation) candidate.implementation = null;
  if (rewording.reopens.risk) candidate.risk = undefined;
  if (rewording.reopens.inheritance) candidate.inheritedFrom = undefined;
  reopenTraces(candidate, rewording.reopens.traces ?? []);
  reopenAll(review, rewording.reopens.candidates);
}

export function settleWording(candidate: Candidate, settled: Pick<Rewording, "template" | "values">): void {
  const { text, ...details } = settled.template;
  if (text !== undefined) Object.assign(candidate, { text, worded: true });
  candidate.settled = { ...candidate.settled, ...details };
  candidate.values = settled.values;
}

/** Unless the last version reads the same. */
export function addVersion(
  { versions }: Candidate,
  wording: Wording,
  made: Pick<Signature, "by" | "at" | "number"> & { sameMeaning?: boolean },
): void {
  const last = versions.at(-1);
  if (last && sameWording(last, wording)) return;
  const { by, at, number: decision, sameMeaning = last?.text === wording.text } = made;
  versions.push({ version: versions.length + 1, ...wording, by, at, decision, sameMeaning });
}

/** The candidates that it reopens, and the one that thereby loses a duplicate and perhaps a control. */
export function alsoChangedBy(rewording: Rewording | undefined): string[] {
  if (!rewording) return [];
  const { candidate, reopens, wasDuplicateOf } = rewording;
  return wasDuplicateOf && reopens.candidates.includes(candidate)
    ? [...reopens.candidates, wasDuplicateOf]
    : reopens.candidates;
}

/** What a rewording did besides, for a decision's description. */
export function sideEffectsOf(rewording: Rewording | undefined): string {
  if (!rewording) return "";
  const { reopens, unlinked = [] } = rewording;
  return joined(
    [
      reopens.implementation && "; its implementation status is cleared",
      reopens.risk && "; its risk is no longer accepted",
      reopens.inheritance && "; it is no longer marked as inherited",
      reopens.traces && `; its trace to ${reopens.traces.join(", ")} must be confirmed again`,
      reopens.candidates.length > 0 && `; reopened ${reopens.candidates.join(", ")}`,
      ...unlinked.map((name) => `; it is no longer linked to [[${name}]]`),
    ],
    "",
  );
}
