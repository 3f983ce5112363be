// Adding and correcting the system model's flows and threats, and a candidate's links to the model.

import { PRIORITIES } from "../../domain/candidate.js";
import { unique } from "../../domain/collections.js";
import { ReqfuseError } from "../../domain/errors.js";
import type { Element, Flow, Threat } from "../../domain/system-model.js";
import { type Correction, correct } from "../corrections.js";
import type { Fields } from "../decision-fields.js";
import {
  candidateSeen,
  candidatesIn,
  type DecisionKind,
  type OnCandidate,
  recordOf,
  toCandidate,
} from "../decision-kind.js";
import { labelOf } from "../ids.js";
import type { Review } from "../review.js";
import type { State } from "../state.js";
import {
  changesTo,
  describeChanges,
  findThreat,
  found,
  originalElements,
  originalOf,
  partWithId,
  requireElement,
  requireThreat,
  unusedId,
} from "../system-parts.js";
import { scopeOf } from "../wording.js";

/** `needs` holds the elements that it names. */
type Findings<Part> = Correction<Part> & { needs: Element[] };

function keep(review: Review, elements: Element[]): void {
  for (const original of elements) correct(review, "elements", { original });
}

const elementIds = (state: State, names: string[] | undefined): string[] | undefined =>
  names && unique(names.map((name) => requireElement(state, name).id));

const flowFields = ({ id, name }: Fields) => ({
  /** Left out, it is added. */
  flow: id.optional(),
  from: id.optional(),
  to: id.optional(),
  label: name.optional(),
});

export const flow: DecisionKind<typeof flowFields, Findings<Flow>> = {
  fields: flowFields,
  check(state, { flow: given, label, ...ends }) {
    const [from, to] = [ends.from, ends.to].map((end) => end && requireElement(state, end).id);
    if (given !== undefined) {
      const current = found(partWithId(state, "flows", given), "flow", given);
      const needs = originalElements(state, [from ?? current.from, to ?? current.to]);
      return { original: originalOf(state, "flows", current), changes: changesTo(current, { from, to, label }), needs };
    }
    if (!from || !to || !label)
      throw new ReqfuseError("Say where the new flow comes from, where it goes and what it carries.");
    const original = { id: unusedId(state, "FA"), from, to, label, passages: [] };
    return { original, changes: { from, to, label }, needs: originalElements(state, [from, to]) };
  },
  subjects: ({ original }) => [original.id],
  apply(review, decision) {
    keep(review, decision.needs);
    correct(review, "flows", decision);
  },
  describe: ({ flow: given, original, changes, from, to }) =>
    given === undefined
      ? `Added flow ${original.id} from ${from} to ${to}: ${original.label}`
      : `Corrected flow ${original.id}: ${describeChanges(changes)}`,
};

const threatFields = ({ z, id, ids, name, nameOrNone }: Fields) => ({
  /** Left out, it is added. */
  threat: id.optional(),
  title: name.optional(),
  attacker: nameOrNone.optional(),
  entryPoint: nameOrNone.optional(),
  consequence: nameOrNone.optional(),
  elements: ids.optional(),
  severity: z.enum(PRIORITIES).optional(),
});

export const threat: DecisionKind<typeof threatFields, Findings<Threat>> = {
  fields: threatFields,
  check(state, request) {
    const { title, attacker, entryPoint, consequence, severity } = request;
    const elements = elementIds(state, request.elements);
    const current = request.threat === undefined ? undefined : requireThreat(state, request.threat);
    const namesake = title && findThreat(state, title);
    if (namesake && namesake.id !== current?.id)
      throw new ReqfuseError(`"${title}" is already the title of ${namesake.id}.`);
    const needs = originalElements(state, elements ?? current?.elements ?? []);
    const given = { title, attacker, entryPoint, consequence, elements, severity };
    if (current) return { original: originalOf(state, "threats", current), changes: changesTo(current, given), needs };

    if (!title) throw new ReqfuseError("Give the new threat a title.");
    const id = unusedId(state, "TA");
    const blank: Threat = {
      id,
      title: "",
      attacker: "",
      entryPoint: "",
      consequence: "",
      elements: [],
      severity: "medium",
    };
    const added = { ...blank, ...changesTo(blank, given) };
    return { original: added, changes: added, needs };
  },
  subjects: ({ original }) => [original.id],
  apply(review, decision) {
    keep(review, decision.needs);
    correct(review, "threats", decision);
  },
  describe: ({ threat: given, original, changes }) =>
    given === undefined
      ? `Added threat ${original.id}, ${original.title}`
      : `Corrected threat ${original.id}: ${describeChanges(changes)}`,
};

const linkFields = ({ candidate, ids, openReason }: Fields) => ({
  ...candidate,
  reason: openReason,
  elements: ids.optional(),
  threats: ids.optional(),
});

type Links = { elements?: string[]; threats?: string[] };

/** Replaces the elements that a candidate concerns, the threats that it answers, or both. */
export const link: DecisionKind<typeof linkFields, OnCandidate & { links: Links }> = {
  fields: linkFields,
  check(state, request) {
    const candidate = candidateSeen(state, request);
    const elements = elementIds(state, request.elements);
    const threats = request.threats && unique(request.threats.map((name) => requireThreat(state, name).id));
    const links = changesTo<Links & { id: string }>(
      { ...scopeOf(state, candidate), id: candidate.id },
      { elements, threats },
    );
    return { ...recordOf(state, candidate), links };
  },
  subjects: candidatesIn,
  apply: toCandidate((candidate, { links }) => {
    candidate.settled = { ...candidate.settled, ...links };
  }),
  describe: (decision) => `Set ${describeChanges(decision.links)} on ${labelOf(decision)}`,
};
