import type { AcceptedRisk } from "../../domain/specification.js";
import type {
  Attribution,
  DiffEntry,
  DiffPart,
  FieldChange,
  SpecificationDiff,
} from "../../domain/specification-diff.js";
import { joined } from "../../text/plain-text.js";
import { bold, dim, type OutputLine, section, wrapped } from "../output.js";
import { timeText } from "./history.js";

/** As `git diff --word-diff` writes it. */
export const markedDiff = (diff: DiffPart[]): string =>
  diff.map(({ text, change }) => ({ same: text, added: `{+${text}+}`, removed: `[-${text}-]` })[change]).join("");

const attributionLine = ({ by, at, action, reason, privateReason }: Attribution): string =>
  joined([`${action}, by ${by}, ${timeText(at)}`, reason, privateReason && `${privateReason} (private)`], ": ");

function entryLines({ id, title, text, decisions, fields }: DiffEntry & { fields?: FieldChange[] }): OutputLine[] {
  const body = fields?.map(({ field, diff }) => `${field}: ${markedDiff(diff)}`) ?? [text];
  const who =
    decisions.length > 0
      ? decisions.map(attributionLine)
      : ["No decision made this change: the settings or the sources did."];
  return [
    `  ${joined([id, title], "  ")}`,
    ...body.flatMap((line) => wrapped(line, 4)),
    ...who.flatMap((line) => wrapped(line, 4)).map(dim),
  ];
}

const riskLines = ({ id, owner, reviewBy, reason }: AcceptedRisk): OutputLine[] =>
  wrapped(`${id}, for ${owner} to review by ${reviewBy}: ${reason}`, 2);

export function diffView(diff: SpecificationDiff): OutputLine[] {
  const { from, to, added, changed, retired, unchanged, controls, risks } = diff;
  const standing = (coverage: string | null): string => coverage?.replace("-", " ") ?? "not in scope";
  return [
    bold(
      `From ${from.name} to ${to?.name ?? "the present"}: ${added.length} added, ${changed.length} changed, ${retired.length} retired, ${unchanged} unchanged`,
    ),
    ...(diff.descriptionChanged ? ["The system's description has changed."] : []),
    ...section("Added", added, entryLines),
    ...section("Changed", changed, entryLines),
    ...section("Retired", retired, entryLines),
    ...section("Controls", controls, ({ id, before, after, reason }) =>
      wrapped(joined([`${id}: was ${standing(before)}, is ${standing(after)}`, reason], ". "), 2),
    ),
    ...section("Risks accepted", risks.added, riskLines),
    ...section("Risk acceptances ended", risks.ended, riskLines),
  ];
}
