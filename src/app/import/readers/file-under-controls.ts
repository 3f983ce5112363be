import { NO_CONTROL } from "../../../domain/candidate.js";
import type { Control } from "../../../domain/catalog.js";
import { byId, unique } from "../../../domain/collections.js";
import { ReqfuseError } from "../../../domain/errors.js";
import { obliges } from "../../../text/obligation.js";
import { overlap } from "../../../text/overlap.js";
import { ControlIndex } from "./control-index.js";
import type { ImportedRequirements, Listed, ReadOptions, TeamRequirement } from "./imported.js";
import { withoutNumber } from "./references.js";

interface Listing {
  listed: Listed[];
  /** The controls whose text the file gives. */
  defined?: Control[];
  omissions?: string[];
  /** What might find requirements where none are found. */
  setting?: string;
}

/** Half of the content words in common: a control reworded, and not merely one on the same subject. */
const CLOSE = 0.5;
const NONE = /^(n\/?a|none|tbd|[-–—?])$/i;

/** Files each requirement under the controls that it names, that a heading above it names, or that it resembles. */
export function fileUnderControls(
  { listed, defined = [], omissions = [], setting }: Listing,
  file: string,
  { controls: known }: ReadOptions,
): ImportedRequirements {
  const stated = listed.filter(({ text }) => text.trim());
  if (stated.length === 0)
    throw new ReqfuseError([`${file} contains no requirements.`, ...omissions].join(" "), { setting });
  const index = new ControlIndex(known);
  const texts = byId(defined);
  const matched = matchHeadings(unique(stated.flatMap(({ headings = [] }) => headings)), index, known);
  function controlsOf({ control, controlIds, headings = [], text }: Listed): Control[] {
    if (controlIds) return controlIds.map((id) => index.byId(id) ?? index.define(texts.get(id) ?? { id, text: "" }));
    if (control && !NONE.test(control)) return namedControls(control, headings[0], index);
    const match = headings.map((heading) => matched.get(heading)).find(Boolean);
    const wording = withoutNumber(headings[0] ?? "");
    const found =
      match ?? (isWording(wording) ? (index.byText(wording) ?? index.add(wording)) : index.closest(text, CLOSE));
    return found ? [found] : [];
  }
  const requirements = stated.map((requirement) =>
    filed(requirement, unique(controlsOf(requirement).map(({ id }) => id))),
  );
  return { kind: "requirements", requirements, controls: index.added, omissions };
}

/** A heading that is a sentence is a control's own wording, and not only a subject. */
const isWording = (heading: string): boolean => obliges(heading) || /\s.*[.。]$/s.test(heading.slice(-200));

const DETAILS = ["place", "reference", "title", "rationale", "verification", "owner", "priority"] as const;

const filed = (listed: Listed, [control = NO_CONTROL, ...otherControls]: string[]): TeamRequirement => ({
  ...Object.fromEntries(DETAILS.flatMap((name) => (listed[name] ? [[name, listed[name]]] : []))),
  text: listed.text,
  control,
  ...(otherControls.length > 0 && { otherControls }),
});

/** A cell may hold an id, a list that starts with one, or a control's words. */
function namedControls(cell: string, text: string | undefined, index: ControlIndex): Control[] {
  const whole = index.byId(cell);
  if (whole) return [whole];
  const parts = cell.split(/[,;\n/&|]| and /).flatMap((part) => {
    const words = part.trim().split(/\s+/);
    return words.every((word) => index.byId(word)) ? words : part.trim();
  });
  const known = (part: string): Control | undefined => index.byId(part) ?? citedIn(part, index);
  const isId = (part: string): boolean => known(part) !== undefined || /^[^\s\d]*\d\S*$/.test(part);
  if (parts.length > 1 && isId(parts[0] ?? ""))
    return parts.filter(isId).map((part) => known(part) ?? index.add("", part));
  const wording = text && isWording(text) ? text : undefined;
  return [matchHeading(cell, index) ?? (/\s/.test(cell) ? index.add(wording ?? cell) : index.add(wording ?? "", cell))];
}

/**
 * Where most headings are numbered by their control's place in the catalogue, a heading that was reworded past
 * recognition is matched by its number too.
 */
function matchHeadings(headings: string[], index: ControlIndex, known: Control[]): Map<string, Control | undefined> {
  const matched = new Map(headings.map((heading) => [heading, matchHeading(heading, index)]));
  const inPlace = (heading: string): Control | undefined => known[Number(/^(\d+)[.)]? /.exec(heading)?.[1]) - 1];
  const numbered = headings.filter(inPlace);
  if (numbered.filter((heading) => matched.get(heading) === inPlace(heading)).length > numbered.length / 2) {
    for (const heading of numbered) matched.set(heading, matched.get(heading) ?? inPlace(heading));
  }
  return matched;
}

export function matchHeading(heading: string, index: ControlIndex): Control | undefined {
  const text = withoutNumber(heading);
  return citedIn(heading, index) ?? index.byText(text) ?? index.byTitle(text) ?? index.closest(text, CLOSE);
}

/** An opening number, as in "5.1 Scope", may be the document's own, so it counts only if the words agree too. */
function citedIn(heading: string, index: ControlIndex): Control | undefined {
  for (const { 0: token, index: at } of heading.matchAll(/[\p{L}\d][\p{L}\d._-]*(?:\(\d+\))?/gu)) {
    const id = token.replace(/\.$/, "");
    const control = /\d/.test(id) ? (index.byId(id) ?? index.byId(id.replace(/^A\./, ""))) : undefined;
    if (!control) continue;
    const isCertain = /\p{L}/u.test(id) || heading === token || (at > 0 && id.includes("."));
    if (isCertain || overlap(heading, `${control.title ?? ""} ${control.text}`) > 0) return control;
  }
  return undefined;
}
