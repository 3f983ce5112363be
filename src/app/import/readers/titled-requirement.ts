import { isSentence, obliges } from "../../../text/obligation.js";
import { joined } from "../../../text/plain-text.js";
import { isLine, type Line, type Section } from "./document-outline.js";
import { fromFields, isKnownLabel, type Labelled, labelled } from "./fields.js";
import type { Listed } from "./imported.js";
import { titleWithReference } from "./references.js";

/** "A.3" is the number of a section in an appendix. */
export const hasLetter = (reference = ""): boolean => /\p{L}/u.test(reference) && !/^[A-Z]\.\d/.test(reference);

/** The one requirement of a section whose heading has its id and title. Undefined for a section of any other kind. */
export function titledRequirement(
  section: Section,
  namesControl: (heading: string) => boolean,
): { requirement?: Listed; skipped: string[] } | undefined {
  const [heading = "", ...headings] = section.headings;
  const { reference, title = "", isCertain } = titleWithReference(heading) ?? {};
  if (!reference || hasOwnRequirements(section) || (!isCertain && namesControl(heading))) return undefined;
  const { requirement, skipped } = fromFields(
    section.parts.flatMap((part) =>
      isLine(part) ? fieldOf(part) : part.kind === "card" ? part.lines : { value: part.whole },
    ),
  );
  const { text } = requirement;
  if (!isCertain && !isOneRequirement(section, reference, text)) return undefined;
  if (!text && !isSentence(title)) return { skipped: [heading, ...skipped] };
  // A heading may state the requirement itself, and leave the details to what is below it.
  const isStatedByTitle = !text || (obliges(title.replace(/\(\w+\)$/, "")) && !obliges(text));
  const wording = isStatedByTitle ? { text: joined([title, text], "\n") } : { title: requirement.title ?? title };
  return { requirement: { reference, ...requirement, ...wording, headings }, skipped };
}

const hasOwnRequirements = ({ parts }: Section): boolean =>
  parts.filter(({ kind }) => kind === "card").length > 1 ||
  parts.some((part) =>
    isLine(part)
      ? hasLetter(part.reference) ||
        (part.reference && obliges(part.text)) ||
        (part.reference && part.kind === "paragraph")
      : part.kind === "row" && part.requirement,
  );

/** A heading such as "3.2 Sign-in" may as well stand over several requirements, or over none. */
function isOneRequirement({ headings: [heading = ""], parts }: Section, reference: string, text: string): boolean {
  if (hasLetter(reference)) return parts[0]?.kind !== "item";
  const [first, ...others] = parts
    .filter(isLine)
    .filter((line) => line.kind === "paragraph" && text.includes(line.text));
  const isMarked = /\b(REQUIRED|MUST|SHALL|RECOMMENDED|OPTIONAL)\b/.test(heading);
  return (
    text !== "" &&
    (isMarked || (obliges(first?.text ?? "") && others.length < 3 && !others.some((line) => obliges(line.text))))
  );
}

/** What stands before a colon may also be the start of the text, as in "Passwords: they shall be long." */
function fieldOf({ kind, text, whole }: Line): Labelled {
  const pair = labelled(text);
  const isField =
    pair && (isKnownLabel(pair.label) || (kind === "paragraph" && !isSentence(pair.value) && !obliges(text)));
  return isField ? pair : { value: whole };
}
