import type { Block } from "../../../files/blocks.js";
import { obliges } from "../../../text/obligation.js";
import { isLine, type Section, sectionsOf } from "./document-outline.js";
import { fieldNamed, fromFields, isKnownLabel, labelled } from "./fields.js";
import type { Listed } from "./imported.js";
import { titledRequirement } from "./titled-requirement.js";

/** `doubt` says why it may be no requirement. */
type Found = Listed & { doubt?: "prose" | "item" };

/**
 * A requirement is a titled section, a table of its own, a row of a table, a paragraph that opens with a reference or
 * that obliges, or a list item with its sub-items. `namesControl` tells a control's heading from a requirement's title.
 */
export function requirementsIn(
  blocks: Block[],
  namesControl: (heading: string) => boolean,
): { found: Found[]; skipped: string[] } {
  const { sections, skipped } = sectionsOf(blocks);
  const all: Found[] = sections.flatMap((section) => {
    const one = titledRequirement(section, namesControl);
    for (const text of one?.skipped ?? []) skipped.push(text);
    return one ? (one.requirement ?? []) : untitled(section, skipped);
  });
  const stated = all.filter(({ doubt }) => doubt !== "prose");
  const obliging = stated.filter(({ text }) => obliges(text)).length;
  // Where requirements say "shall", a list item that does not is part of the prose.
  const kept = new Set(
    stated.length === 0
      ? all
      : obliging >= 3 && 3 * obliging > stated.length
        ? stated.filter(({ doubt }) => !doubt)
        : stated,
  );
  return { found: [...kept], skipped: [...skipped, ...all.filter((one) => !kept.has(one)).map(({ text }) => text)] };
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
      if (isOne) found.push({ ...requirement, headings });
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
      if (field && last && !last.doubt && field !== "reference") last[field] ||= pair.value;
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
      const isStated = reference !== undefined || (obliges(text) && !DEFINES_MODAL.test(text));
      const requirement: Found = {
        reference,
        text,
        headings,
        doubt: isStated ? undefined : kind === "item" ? "item" : "prose",
      };
      found.push(requirement);
      open = kind === "item" || (isStated && text.endsWith(":")) ? { requirement, level } : undefined;
    }
  }
  return found.filter(({ text }) => text);
}

/** As in: the word "shall" marks a requirement. */
const DEFINES_MODAL = /["“‘'](shall|must|should)["”’',]/i;
