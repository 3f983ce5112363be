// What differs between two specifications besides their requirements' terms.

import { compareVersions } from "../documents/changes.js";
import type { Versions } from "../documents/versions.js";
import { byId, groupBy, unique } from "../domain/collections.js";
import { type Passage, PURGED, placeOf } from "../domain/description.js";
import { evidenceText, VERIFICATION_LABELS } from "../domain/evidence.js";
import { fillPlaceholders } from "../domain/placeholders.js";
import type { Specification } from "../domain/specification.js";
import type { FieldChange } from "../domain/specification-diff.js";
import { namesIn } from "../domain/system-model.js";
import { SYSTEM_NAME_SUBJECT } from "../review/ids.js";
import { joined, oneLine } from "../text/plain-text.js";
import { wordDiff } from "../text/word-diff.js";
import { outstandingFacts } from "./outstanding.js";
import { threatStatusIn } from "./threats.js";

const change = (field: string, before = "", after = ""): FieldChange => ({
  field,
  before,
  after,
  diff: wordDiff(before, after),
});

const entry = (kind: string, id: string, ...parts: (string | false | undefined)[]) =>
  [`${kind} ${id}`, joined(parts, " · ")] as const;

/** The entries that differ. One that a side lacks is empty there. */
export const changesBetween = (was: Map<string, string>, is: Map<string, string>): FieldChange[] =>
  unique([...was.keys(), ...is.keys()]).flatMap((field) =>
    (was.get(field) ?? "") === (is.get(field) ?? "") ? [] : change(field, was.get(field), is.get(field)),
  );

/** By kind and id, as in "Threat T2". */
function overviewOf({ system, systemModel, scopeNotes }: Specification): Map<string, string> {
  const nameOf = namesIn(systemModel);
  return new Map([
    ["System name", system.title],
    ...systemModel.elements.map(({ id, name, kind, zone, otherNames }) =>
      entry("Element", id, name, kind, zone, otherNames.length > 0 && `also called ${otherNames.join(", ")}`),
    ),
    ...systemModel.flows.map(({ id, from, to, label }) => entry("Flow", id, `${nameOf(from)} to ${nameOf(to)}`, label)),
    ...systemModel.threats.map(({ id, title, severity, attacker, entryPoint, consequence }) =>
      entry("Threat", id, title, severity, attacker, entryPoint, consequence),
    ),
    ...systemModel.questions.map(({ id, text, answer }) => entry("Question", id, text, answer)),
    ...scopeNotes.map(({ id, text }) => entry("Note", id, text)),
  ]);
}

/** `deciders` gives those who made a decision on a subject in the period. What nobody decided, a model did. */
export const overviewChanges = (
  older: Specification,
  newer: Specification,
  deciders: (subject: string) => string[],
): FieldChange[] =>
  changesBetween(overviewOf(older), overviewOf(newer)).map((each) => {
    const subject = each.field === "System name" ? SYSTEM_NAME_SUBJECT : each.field.replace(/^\S+ /, "");
    return {
      ...each,
      by: deciders(subject).join(", ") || (subject === SYSTEM_NAME_SUBJECT ? "the description" : "a model"),
    };
  });

/** What meets each control and answers each threat, and what is unsettled. A new control's text is no change. */
function coverageOf(specification: Specification, other: Specification): Map<string, string> {
  const { controls, requirements, systemModel, parameters } = specification;
  const shared = byId(other.controls);
  const statusOf = threatStatusIn(specification);
  const answers = groupBy(
    requirements.flatMap(({ id, threats }) => threats.map((threat) => ({ id, threat }))),
    ({ threat }) => threat,
  );
  return new Map([
    // Topic by topic, or a word diff would make one matter out of the words of another.
    ...Object.entries(outstandingFacts(specification)).map(([topic, text]) =>
      entry("Outstanding", `(${topic.toLowerCase()})`, text),
    ),
    ...controls.flatMap((control) => [
      entry("Text of", control.id, shared.has(control.id) && oneLine(fillPlaceholders(control, parameters))),
      entry("Requirements for", control.id, control.requirements.join(", ")),
    ]),
    ...systemModel.threats.map((threat) => {
      const standing = statusOf(threat);
      const ids = answers.get(threat.id)?.map(({ id }) => id) ?? [];
      return entry("Mitigation of", threat.id, ids.join(", "), standing !== "addressed by a requirement" && standing);
    }),
  ]);
}

export const coverageChanges = (older: Specification, newer: Specification): FieldChange[] =>
  changesBetween(coverageOf(older, newer), coverageOf(newer, older));

export function progressChanges(older: Specification, newer: Specification): FieldChange[] {
  const progressOf = ({ requirements }: Specification, other: Specification): Map<string, string> => {
    const shared = byId(other.requirements);
    return new Map(
      requirements
        .filter(({ id }) => shared.has(id))
        .map(({ id, implementation, verificationStatus, evidence }) => [
          id,
          joined([VERIFICATION_LABELS[verificationStatus], implementation, ...evidence.map(evidenceText)], " · "),
        ]),
    );
  };
  return changesBetween(progressOf(older, newer), progressOf(newer, older));
}

export function passageChanges(versions: Versions, older: Specification, newer: Specification): FieldChange[] {
  const [was = [], is = []] = [older, newer].map(({ system }) => versions.passagesOf(system.version));
  // Without both versions, every passage would seem added or removed.
  if (was.length === 0 || is.length === 0) return [];
  // Purged passages all read alike and would be paired at random, so their sections are compared whole.
  const purged = new Set([...was, ...is].filter(({ text }) => text === PURGED).map(placeOf));
  const intact = (passages: Passage[]) => passages.filter((passage) => !purged.has(placeOf(passage)));
  const sections = (passages: Passage[]): Map<string, string> =>
    new Map(
      Array.from(groupBy(passages, placeOf), ([place, own]) => [
        place,
        purged.has(place) ? oneLine(own.map(({ text }) => text).join(" ")) : "",
      ]),
    );
  const { successors = [], added = [] } = compareVersions(intact(was), intact(is)) ?? {};
  const earlier = byId(was);
  const pairs: [Passage | undefined, Passage | null][] = [
    ...Array.from(successors, ([id, after]): [Passage | undefined, Passage | null] => [earlier.get(id), after]),
    ...added.map((after): [undefined, Passage] => [undefined, after]),
  ];
  const edits = pairs.map(([before, after]) => {
    const places = unique([before, after].flatMap((passage) => (passage ? placeOf(passage) : [])));
    return change(places.join(", moved to "), oneLine(before?.text ?? ""), oneLine(after?.text ?? ""));
  });
  return [...edits, ...changesBetween(sections(was), sections(is))];
}
