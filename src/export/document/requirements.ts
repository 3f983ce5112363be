import { BLANK } from "../../domain/blanks.js";
import { groupBy } from "../../domain/collections.js";
import { type Passage, placeOf } from "../../domain/description.js";
import { evidenceText, VERIFICATION_LABELS } from "../../domain/evidence.js";
import type { Requirement, Specification } from "../../domain/specification.js";
import { capitalised, clip, joined } from "../../text/plain-text.js";
import { priorityGrounds, reuseText, tracedId } from "../requirement-record.js";
import { dayOf } from "../summary.js";
import { byPriority, lookupsIn } from "../trace.js";
import {
  anchorOf,
  facts,
  heading,
  type OutlineBlock,
  paragraph,
  type Section,
  type Span,
  separated,
  sharingLine,
  warning,
} from "./blocks.js";

const { compare } = new Intl.Collator("en", { numeric: true });

/** Stands for what every requirement should have, so that a gap shows. */
export const NOT_GIVEN = "None given.";

export const requirementLinks = (requirements: Requirement[]): Span[] =>
  separated(
    requirements.map((requirement) => ({ text: tracedId(requirement), link: anchorOf("requirement", requirement.id) })),
    ", ",
  );

export function withBlanks(text: string): Span[] {
  // The pattern captures the name, so the names are at the odd places.
  const parts = text.split(BLANK);
  return parts.map((part, index) => (index % 2 === 0 ? { text: part } : { text: `to be set: ${part}`, mark: "blank" }));
}

/** The innermost heading and the page, and the file if there are several. */
function shortCitation({ file, heading: path, page }: Passage, files: string[]): string {
  const section = path.split(" › ").at(-1);
  return joined(
    [
      !(section && files.length === 1 && files[0] === file) && file,
      section && `“${clip(section, 55)}”`,
      page !== undefined && `p. ${page}`,
    ],
    ", ",
  );
}

function originOf(requirement: Requirement): string {
  const { origin, reference, reusedFrom } = requirement;
  if (reusedFrom) return `Reused from ${reuseText(requirement)}`;
  if (origin === "team" || reference) return joined(["From the team's earlier specification", reference], ", as ");
  return origin === "analyst" ? "Written in review" : "";
}

/** Sets out one requirement. `hasAppendix` says whether a citation has a passage to lead to. */
function blocksFor(specification: Specification, hasAppendix: boolean): (requirement: Requirement) => OutlineBlock[] {
  const names = lookupsIn(specification);
  const listed = new Set(specification.controls.map(({ id }) => id));
  const risks = groupBy(
    specification.risks.filter(({ on }) => on === "requirement"),
    ({ id }) => id,
  );

  function sources(requirement: Requirement): Span[] {
    const citations = new Map(
      requirement.passages.map((passage) => [shortCitation(passage, specification.system.files), placeOf(passage)]),
    );
    const links = Array.from(citations, ([text, place]) => ({
      text,
      link: hasAppendix ? anchorOf("place", place) : undefined,
    }));
    const origin = originOf(requirement);
    return separated(
      [...(origin ? [{ text: origin }] : []), ...(links.length > 0 ? links : [{ text: "No passage is cited" }])],
      "; ",
    );
  }

  return (requirement) => {
    const { id, title, stale, conflict, priority, implementation, evidence, verificationStatus } = requirement;
    const threats = names
      .threats(requirement.threats.toSorted(compare))
      .map((threat) => ({ text: threat.id, link: anchorOf("threat", threat.id) }));
    const controls = requirement.controls.map((text) => ({
      text,
      link: listed.has(text) ? anchorOf("control", text) : undefined,
    }));
    const current = evidence.filter((each) => each.current).map(evidenceText);
    return [
      heading(3, joined([id, title], " "), anchorOf("requirement", id)),
      ...paragraph(withBlanks(requirement.text), "requirement"),
      ...(stale.length > 0 ? warning("Stale, to be confirmed:", stale.join("; ")) : []),
      ...(conflict
        ? warning(
            "Conflict with the design:",
            joined(
              [
                `${conflict.keptBy} kept it, though a model found: ${conflict.text}`,
                conflict.reason && `Reason: ${conflict.reason}`,
              ],
              " ",
            ),
          )
        : []),
      ...(risks.get(id) ?? []).flatMap(({ reviewBy }) =>
        warning("Not met:", `the risk is accepted, for review by ${reviewBy}.`),
      ),
      facts({
        Rationale: withBlanks(requirement.rationale ?? NOT_GIVEN),
        Verification: withBlanks(requirement.verification ?? NOT_GIVEN),
        Priority: priority ? `${capitalised(priority)}. ${priorityGrounds(requirement)}` : NOT_GIVEN,
        Elements: names.elements(requirement.elements).join(", "),
        ...sharingLine({
          Controls: separated(controls, ", "),
          "Met in part": requirement.partialControls?.join(", ") ?? "",
          Threats: separated(threats, ", "),
          Source: sources(requirement),
        }),
        ...sharingLine({
          Accepted: `${dayOf(requirement.acceptedAt)} by ${requirement.acceptedBy}`,
          Owner: requirement.owner ?? "",
          Implementation: capitalised(implementation ?? ""),
          "Inherited from": requirement.inheritedFrom ?? "",
        }),
        Evidence: evidence.length > 0 ? [`${VERIFICATION_LABELS[verificationStatus]}.`, ...current].join("\n") : "",
        Notes: requirement.notes.join("\n"),
      }),
    ];
  };
}

/** A section for each priority, with its requirements in the order of their ids. */
export function requirementSections(specification: Specification, hasAppendix: boolean): Section[] {
  const blocksOf = blocksFor(specification, hasAppendix);
  const groups = groupBy(specification.requirements.toSorted(byPriority), ({ priority }) => priority ?? "no");
  return Array.from(groups, ([priority, group]) => ({
    title: `${capitalised(priority)} priority`,
    blocks: group.flatMap(blocksOf),
  }));
}
