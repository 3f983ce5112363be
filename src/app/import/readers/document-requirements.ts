import type { Block } from "../../../files/blocks.js";
import { obliges } from "../../../text/obligation.js";
import { shapeOf } from "../../../text/plain-text.js";
import { isLine, type Section, sectionsOf } from "./document-outline.js";
import { fieldNamed, fromFields, isKnownLabel, labelled } from "./fields.js";
import type { Found } from "./imported.js";
import { likeliest } from "./likeliest.js";
import { titleWithReference } from "./references.js";
import { hasLetter, titledRequirement } from "./titled-requirement.js";

/**
 * A requirement is a titled section, a table of its own, a row of a table, a paragraph that opens with a reference or
 * that obliges, or a list item with its sub-items. `namesControl` tells a control's heading from a requirement's title.
 */
export function requirementsIn(
  blocks: Block[],
  namesControl: (heading: string) => boolean,
): { found: Found[]; skipped: string[] } {
  const { sections, skipped } = sectionsOf(blocks);
  const isOwnId = ownIdTest(sections, namesControl);
  const all: Found[] = sections.flatMap((section) => {
    const one = titledRequirement(section, (heading) => !isOwnId(heading) && namesControl(heading));
    for (const text of one?.skipped ?? []) skipped.push(text);
    if (!one) return untitled(section, skipped);
    return one.requirement ? [{ ...one.requirement, form: "set apart" as const }] : [];
  });
  const kept = new Set(likeliest(all));
  return {
    found: [...kept].map(withRationaleApart),
    skipped: [...skipped, ...all.filter((one) => !kept.has(one)).map(({ text }) => text)],
  };
}

/** "DEP-3 Logging" is a requirement, though a control has that title, if the document's other requirements have such ids. */
function ownIdTest(sections: Section[], namesControl: (heading: string) => boolean): (heading: string) => boolean {
  const idOf = (heading = ""): string => titleWithReference(heading)?.reference ?? "";
  const ids = sections.flatMap(({ headings: [heading = ""], parts }) => [
    idOf(heading) && !namesControl(heading) ? idOf(heading) : "",
    ...parts.filter(isLine).map(({ reference = "" }) => reference),
  ]);
  const shapes = new Set(ids.filter(hasLetter).map(shapeOf));
  return (heading) => shapes.has(shapeOf(idOf(heading))) && !namesControl(idOf(heading));
}

/** A cell or a paragraph may run on from the text to its rationale. */
function withRationaleApart(found: Found): Found {
  const [text = "", ...reasons] = found.text.split(/\s(?:Rationale|Justification): /);
  return reasons.length > 0 ? { ...found, text, rationale: reasons.join(" ") } : found;
}

function untitled({ headings, parts }: Section, skipped: string[]): Found[] {
  const found: Found[] = [];
  /** The requirement that deeper items belong to, and its depth. */
  let open: { requirement: Found; level: number } | undefined;
  /** A label that stood alone, whose value is still to come. */
  let pending: string | undefined;
  for (const part of parts) {
    if (!isLine(part)) {
      const { requirement, skipped: others = [] } =
        part.kind === "card" ? fromFields(part.lines) : { ...part, skipped: [] };
      const isOne = requirement?.text && (part.kind === "row" || requirement.reference || obliges(requirement.text));
      if (isOne) found.push({ form: "set apart", ...requirement, headings });
      skipped.push(isOne ? others.join("; ") : part.whole);
      [open, pending] = [undefined, undefined];
      continue;
    }
    const { kind, level, reference } = part;
    const pair = reference ? undefined : pending ? { label: pending, value: part.text } : labelled(part.text);
    const field = pair && fieldNamed(pair.label);
    pending = pair && !pair.value ? pair.label : undefined;
    const last = found.at(-1);
    if (pair && isKnownLabel(pair.label) && field !== "text") {
      if (field && last && last.form !== "prose" && field !== "reference") last[field] ||= pair.value;
      else if (pair.value) skipped.push(part.text);
    } else if (
      kind === "item" &&
      open &&
      level > open.level &&
      !/\p{L}/u.test(reference ?? "") &&
      !(reference && obliges(part.text))
    ) {
      open.requirement.text += `\n${part.whole}`;
    } else if (!pending) {
      const text = field ? pair.value : part.text;
      const isStated = reference !== undefined || (obliges(text) && !ABOUT_DOCUMENT.test(text));
      const requirement: Found = {
        reference,
        title: part.title,
        text,
        headings,
        form: reference ? "set apart" : isStated ? "obliges" : kind === "item" ? "listed" : "prose",
      };
      found.push(requirement);
      open = kind === "item" || (isStated && text.endsWith(":")) ? { requirement, level } : undefined;
    }
  }
  return found.filter(({ text }) => text);
}

/** As in: this document must be read with care, and the word "shall" marks a requirement. */
const ABOUT_DOCUMENT = /^this (document|specification|section|chapter)\b|["“‘'](shall|must|should)["”’',]/i;
