// Adding and correcting the system model's elements and zones.

import { unique } from "../../domain/collections.js";
import { ReqfuseError } from "../../domain/errors.js";
import { ELEMENT_KINDS, type Element, nameKey } from "../../domain/system-model.js";
import { partsEverCalled } from "../corrected-parts.js";
import { type Correction, correct, correctionsOf, correctionsToChange } from "../corrections.js";
import type { Fields } from "../decision-fields.js";
import type { DecisionKind } from "../decision-kind.js";
import type { Review } from "../review.js";
import type { State } from "../state.js";
import { changesTo, describeChanges, found, originalOf, requireElement, unusedId } from "../system-parts.js";

const elementFields = ({ z, id, name, nameOrNone }: Fields) => ({
  /** Left out, it is added. */
  element: id.optional(),
  name: name.optional(),
  type: z.enum(ELEMENT_KINDS).optional(),
  /** A zone exists as soon as an element is in it. */
  zone: nameOrNone.optional(),
  otherNames: z.array(name).optional(),
});

function requireUnusedName(state: State, name: string, own?: Element): void {
  const holder = partsEverCalled(state, "elements", name).find(
    (other) => other.id !== own?.id && [other.id, other.name].map(nameKey).includes(nameKey(name)),
  );
  if (holder) throw new ReqfuseError(`"${name}" is already a name of ${holder.id}. If they are the same, join them.`);
}

export const element: DecisionKind<typeof elementFields, Correction<Element> & { was?: string }> = {
  fields: elementFields,
  check(state, { element: given, name, type: kind, zone, otherNames }) {
    const current = given === undefined ? undefined : requireElement(state, given);
    if (name) requireUnusedName(state, name, current);
    if (current) {
      const changes = changesTo(current, { name, kind, zone, otherNames });
      if (changes.name) changes.otherNames = unique([...(otherNames ?? current.otherNames), current.name]);
      return { original: originalOf(state, "elements", current), changes, was: current.name };
    }
    if (!name) throw new ReqfuseError("Give the new element a name.");
    const fields = { name, kind: kind ?? "application", zone: zone ?? "" };
    const original = { id: unusedId(state, "EA"), ...fields, otherNames: otherNames ?? [], passages: [] };
    return { original, changes: fields };
  },
  subjects: ({ original }) => [original.id],
  apply: (review, decision) => correct(review, "elements", decision),
  describe: ({ original, changes, was }) =>
    was === undefined
      ? `Added element ${original.id}, ${original.name}`
      : `Corrected element ${original.id}, ${was}: ${describeChanges(changes)}`,
};

const joinFields = ({ id }: Fields) => ({ element: id, other: id });

/** `other` becomes part of `element`, with its names, passages, flows, threats and requirements. */
export const join: DecisionKind<
  typeof joinFields,
  { element: string; other: string; originals: Element[]; names: string[] }
> = {
  fields: joinFields,
  check(state, request) {
    const [kept, other] = [requireElement(state, request.element), requireElement(state, request.other)];
    if (kept.id === other.id) throw new ReqfuseError(`Both name the same element, ${kept.name}.`);
    const originals = [kept, other].map((each) => originalOf(state, "elements", each));
    return { element: kept.id, other: other.id, originals, names: [kept.name, other.name] };
  },
  subjects: (decision) => [decision.element, decision.other],
  apply(review, { element: kept, other, originals }) {
    for (const original of originals) correct(review, "elements", { original });
    const { joined, absorbed } = correctionsToChange(review);
    const moved = [other, ...(absorbed.get(other) ?? [])];
    for (const id of moved) joined.set(id, kept);
    absorbed.set(kept, [...(absorbed.get(kept) ?? []), ...moved]).delete(other);
  },
  describe: ({ element: kept, other, names }) => `Joined element ${other}, ${names[1]}, to ${kept}, ${names[0]}`,
};

const zoneFields = ({ id, nameOrNone }: Fields) => ({
  zone: id,
  /** That of another zone joins the two. None removes it, and leaves its elements. */
  name: nameOrNone,
});

/** The keys under which a zone's elements may have been listed or corrected. */
const keysOfZone = (review: Review, name: string): string[] =>
  unique([nameKey(name), ...(correctionsOf(review).formerZones.get(nameKey(name)) ?? [])]);

export const zone: DecisionKind<typeof zoneFields, { zone: string }> = {
  fields: zoneFields,
  check(state, request) {
    const members = partsEverCalled(state, "elements", ...keysOfZone(state.review, request.zone));
    const zones = members.map((each) => each.zone);
    return {
      zone: found(
        zones.find((name) => nameKey(name) === nameKey(request.zone)),
        "zone",
        request.zone,
      ),
    };
  },
  subjects: (decision) => [decision.zone, decision.name].filter(Boolean).map((name) => `zone ${nameKey(name)}`),
  apply(review, { zone: old, name }) {
    const { zones, formerZones, parts, called } = correctionsToChange(review);
    const isOld = (other = ""): boolean => nameKey(other) === nameKey(old);
    const keys = keysOfZone(review, old);
    for (const key of keys) {
      if (isOld(zones.get(key))) zones.set(key, name);
      for (const id of called.get(key) ?? []) {
        const changes = parts.elements.get(id)?.changes;
        if (changes && isOld(changes.zone)) changes.zone = name;
      }
    }
    if (name) formerZones.set(nameKey(name), [...keysOfZone(review, name), ...keys]);
    // If the model's zone of that name was renamed earlier, this is another zone, which took the name since.
    if (!zones.has(nameKey(old))) zones.set(nameKey(old), name);
  },
  describe: ({ zone: old, name }) => (name ? `Renamed zone ${old} to ${name}` : `Removed zone ${old}`),
};
