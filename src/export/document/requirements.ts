import { blanksIn, fillBlanks } from "../../domain/blanks.js";
import type { Requirement } from "../../domain/specification.js";
import { supportText } from "../../domain/wording.js";
import { capitalised, joined } from "../../text/plain-text.js";
import { tracedId, versionsText } from "../requirement-record.js";
import { dayOf } from "../summary.js";
import { placesCitedBy } from "../trace.js";
import { anchorOf, facts, heading, type OutlineBlock, paragraph, type Span, separated, warning } from "./blocks.js";

const ORIGINS: Record<Requirement["origin"], string> = {
  drafted: "",
  team: "The team's existing specification",
  analyst: "Written during review",
};

export const requirementLinks = (requirements: Requirement[]): Span[] =>
  separated(
    requirements.map((requirement) => ({ text: tracedId(requirement), link: anchorOf("requirement", requirement.id) })),
    ", ",
  );

export function withBlanks(text: string): Span[] {
  // Printable text holds no NUL, so a pair of them can fence each blank.
  const fenced = Object.fromEntries(blanksIn(text).map((name) => [name, `\0${name}\0`]));
  const parts = fillBlanks(text, fenced).split("\0");
  return parts.map((part, index) => (index % 2 === 0 ? { text: part } : { text: `to be set: ${part}`, mark: "blank" }));
}

function sourceLinks(requirement: Requirement): Span[] {
  const links = placesCitedBy(requirement).map((place) => ({ text: place, link: anchorOf("place", place) }));
  return links.length > 0 ? separated(links, "\n") : [{ text: "No passage is cited" }];
}

export function requirementBlocks(requirement: Requirement): OutlineBlock[] {
  const { id, title, stale, reference } = requirement;
  const support = supportText(requirement.support);
  return [
    heading(3, joined([id, title], " "), anchorOf("requirement", id)),
    ...paragraph(withBlanks(requirement.text), "requirement"),
    ...(stale.length > 0 ? warning("Stale, to be confirmed:", stale.join("; ")) : []),
    facts({
      Rationale: withBlanks(requirement.rationale ?? ""),
      Verification: withBlanks(requirement.verification ?? ""),
      Priority: capitalised(requirement.priority ?? ""),
      Owner: requirement.owner ?? "",
      Implementation: capitalised(requirement.implementation ?? ""),
      Controls: requirement.controls.join(", "),
      Source: sourceLinks(requirement),
      Origin: joined([ORIGINS[requirement.origin], reference], ", as "),
      Support: support && `Drafted by ${support}`,
      Accepted: `${dayOf(requirement.acceptedAt)} by ${requirement.acceptedBy}`,
      Versions: versionsText(requirement),
      Notes: requirement.notes.join("\n"),
    }),
  ];
}
