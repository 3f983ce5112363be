import { chunksOf } from "../../../domain/collections.js";
import { NOT_GIVEN } from "../../../export/document/requirements.js";
import { REQUIREMENT_FIELDS } from "../../../export/requirement-record.js";
import { DOCUMENT_TITLE } from "../../../export/summary.js";
import type { Block } from "../../../files/blocks.js";
import { exportedField, listedFromRecord } from "./exported.js";
import type { Listed } from "./imported.js";

const LABELS = [...REQUIREMENT_FIELDS.map(({ label }) => label), "Met in part", "Source", "Accepted"];

/** Markdown puts a colon after a label, Word a tab, and HTML the value in a block of its own. */
const FACT = new RegExp(`^(?:- )?(${LABELS.join("|")})(?::? (.*))?$`, "s");

const FURTHER_FACT = new RegExp(` · (${LABELS.join("|")}): `);

/**
 * The requirements of a document that reqfuse wrote, or none if it is another's. Each has a heading with its id, then
 * its text, then its facts. The controls and passages that the document quotes are no requirements.
 */
export function exportedRequirements(blocks: Block[]): Listed[] {
  if (!blocks[0]?.text.startsWith(DOCUMENT_TITLE)) return [];
  const records = blocks.flatMap(({ kind, text }, index): Record<string, string | undefined>[] => {
    const [, id, title] = (kind === "heading" && /^(REQ-\d+)(?: (.*))?$/.exec(text)) || [];
    if (!id) return [];
    let end = index + 1;
    while (end < blocks.length && blocks[end]?.kind !== "heading") end++;
    return [{ id, title, ...recordOf(blocks.slice(index + 1, end)) }];
  });
  const isExport = records.some(({ Accepted }) => /^\d{4}-\d\d-\d\d by /.test(Accepted ?? ""));
  return isExport
    ? records.map((record) =>
        listedFromRecord({
          ...record,
          controls: record.controls?.replaceAll(", ", "; "),
          priority: record.priority?.split(".")[0],
        }),
      )
    : [];
}

function recordOf([wording, ...facts]: Block[]): Record<string, string> {
  const record: Record<string, string> = { text: withBlanks(wording?.text ?? "") };
  let open: string | undefined;
  for (const { text, cells } of facts) {
    const [, label, value] = (open ? undefined : FACT.exec(cells?.join(" ") ?? text)) ?? [];
    const field = open ?? (label && (exportedField(label) ?? label));
    const shown = open ? text : (value ?? "");
    if (field) Object.assign(record, fieldsIn(field, shown));
    open = label && !value ? field : undefined;
  }
  return record;
}

/** Short facts share a line. Prose never does, so it is not split. */
function fieldsIn(first: string, shown: string): Record<string, string> {
  const isProse = first === "rationale" || first === "verification";
  const [value = "", ...rest] = isProse ? [shown] : shown.split(FURTHER_FACT);
  const others = chunksOf(rest, 2).map(([label = "", text]) => [exportedField(label) ?? label, text]);
  return value === NOT_GIVEN ? {} : { [first]: withBlanks(value), ...Object.fromEntries(others) };
}

const withBlanks = (shown: string): string => shown.replace(/\[to be set: ([^[\]]+)\]/g, "[[$1]]");
