// What differs between two specifications besides their requirements' terms.

import { compareVersions } from "../documents/changes.js";
import type { Versions } from "../documents/versions.js";
import { byId, unique } from "../domain/collections.js";
import { type Passage, placeOf } from "../domain/description.js";
import { VERIFICATION_LABELS } from "../domain/evidence.js";
import type { Specification } from "../domain/specification.js";
import type { FieldChange } from "../domain/specification-diff.js";
import { namesIn } from "../domain/system-model.js";
import { joined, oneLine } from "../text/plain-text.js";
import { wordDiff } from "../text/word-diff.js";
import { threatStandingIn } from "./threats.js";

const change = (field: string, before = "", after = ""): FieldChange => ({
  field,
  before,
  after,
  diff: wordDiff(before, after),
});

/** The entries that differ. One that a side lacks is empty there. */
export const changesBetween = (was: Map<string, string>, is: Map<string, string>): FieldChange[] =>
  unique([...was.keys(), ...is.keys()]).flatMap((field) =>
    (was.get(field) ?? "") === (is.get(field) ?? "") ? [] : change(field, was.get(field), is.get(field)),
  );

function overviewOf(specification: Specification): Map<string, string> {
  const { system, systemModel, scopeNotes, parameters } = specification;
  const [nameOf, standingOf] = [namesIn(systemModel), threatStandingIn(specification)];
  const entry = (kind: string, id: string, ...parts: (string | undefined)[]) =>
    [`${kind} ${id}`, joined(parts, " · ")] as const;
  return new Map([
    ["Name", system.title],
    ...systemModel.elements.map(({ id, name, kind, zone }) => entry("Element", id, name, kind, zone)),
    ...systemModel.flows.map(({ id, from, to, label }) => entry("Flow", id, `${nameOf(from)} to ${nameOf(to)}`, label)),
    ...systemModel.threats.map((threat) => {
      const { id, title, severity, attacker, entryPoint, consequence } = threat;
      return entry("Threat", id, title, severity, attacker, entryPoint, consequence, standingOf(threat));
    }),
    ...systemModel.questions.map(({ id, text, answer }) => entry("Question", id, text, answer)),
    ...scopeNotes.map(({ id, text }) => entry("Note", id, text)),
    ...Object.entries(parameters).map(([name, value]) => entry("Value of", name, value)),
  ]);
}

export const overviewChanges = (older: Specification, newer: Specification): FieldChange[] =>
  changesBetween(overviewOf(older), overviewOf(newer));

export function progressChanges(older: Specification, newer: Specification): FieldChange[] {
  const progressOf = ({ requirements }: Specification, other: Specification): Map<string, string> => {
    const shared = byId(other.requirements);
    return new Map(
      requirements
        .filter(({ id }) => shared.has(id))
        .map(({ id, implementation, verificationStatus }) => [
          id,
          joined([VERIFICATION_LABELS[verificationStatus], implementation], " · "),
        ]),
    );
  };
  return changesBetween(progressOf(older, newer), progressOf(newer, older));
}

export function passageChanges(versions: Versions, older: Specification, newer: Specification): FieldChange[] {
  const [was = [], is = []] = [older, newer].map(({ system }) => versions.passagesOf(system.version));
  // Without both versions, every passage would seem added or removed.
  if (was.length === 0 || is.length === 0) return [];
  const { successors = [], added = [] } = compareVersions(was, is) ?? {};
  const earlier = byId(was);
  const pairs: [Passage | undefined, Passage | null][] = [
    ...Array.from(successors, ([id, after]): [Passage | undefined, Passage | null] => [earlier.get(id), after]),
    ...added.map((after): [undefined, Passage] => [undefined, after]),
  ];
  return pairs.map(([before, after]) => {
    const places = unique([before, after].flatMap((passage) => (passage ? placeOf(passage) : [])));
    return change(places.join(", moved to "), oneLine(before?.text ?? ""), oneLine(after?.text ?? ""));
  });
}
