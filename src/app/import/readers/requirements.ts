import type { Control } from "../../../domain/catalog.js";
import { unique } from "../../../domain/collections.js";
import { ReqfuseError } from "../../../domain/errors.js";
import { overlap } from "../../../text/overlap.js";
import { type Entry, filled } from "./columns.js";
import { ControlIndex } from "./control-index.js";
import type { ImportedRequirements, TeamRequirement } from "./imported.js";

/** A requirement as the team's file has it. */
export interface Listed extends Omit<TeamRequirement, "control"> {
  /** The id that the file gives its control. */
  control?: string;
  /** The headings above it, or its control's text, nearest first. */
  headings: string[];
}

/** Half of the content words in common: a control reworded, and not merely one on the same subject. */
const CLOSE = 0.5;
const NONE = /^(n\/?a|none|tbd|[-–—?])$/i;
const UNFILED = "Requirements that the team has filed under no control.";

export function listedIn(entry: Entry): Listed {
  const { field, place } = entry;
  const [reference, text, control] = [field("id"), field("text"), field("control")];
  if (!text) throw new ReqfuseError(`${place} has no text. Fill it in, or remove the row.`);
  const details = filled(entry, ["title", "verification", "owner", "priority"]);
  return { ...details, reference, text, control, headings: [field("controlText")].filter(Boolean) };
}

/** Files each requirement under a known control, or else under a new one made of its nearest heading. */
export function requirementsFrom(
  { listed, omissions }: { listed: Listed[]; omissions: string[] },
  file: string,
  known: Control[],
): ImportedRequirements {
  if (listed.length === 0) {
    throw new ReqfuseError(
      `${file} holds no requirement. Give each as a numbered paragraph, a list item or a table's row.`,
    );
  }
  const index = new ControlIndex(known);
  const matched = matchHeadings(unique(listed.flatMap(({ headings }) => headings)), index, known);
  const controlsOf = ({ control, headings, text }: Listed): Control[] => {
    if (control && !NONE.test(control)) return namedControls(control, headings[0], index);
    const match =
      headings.length > 0 ? headings.map((heading) => matched.get(heading)).find(Boolean) : index.closest(text, CLOSE);
    const wording = withoutNumber(headings[0] ?? UNFILED);
    return [match ?? index.byText(wording) ?? index.add(wording)];
  };
  const requirements = listed.flatMap((requirement) => {
    const { reference, headings: _, ...rest } = requirement;
    return controlsOf(requirement).map(({ id }) => ({ ...rest, ...(reference && { reference }), control: id }));
  });
  return { kind: "requirements", requirements, controls: index.added, omissions };
}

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
  if (parts.length > 1 && isId(parts[0] ?? "")) {
    return unique(parts.filter(isId).map((part) => known(part) ?? index.add(part, part)));
  }
  return [matchHeading(cell, index) ?? (/\s/.test(cell) ? index.add(text ?? cell) : index.add(text ?? cell, cell))];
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

function matchHeading(heading: string, index: ControlIndex): Control | undefined {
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

const withoutNumber = (heading: string): string => heading.replace(/^\d+(\.\d+)*[.)]? /, "");
