import { ReqfuseError } from "../domain/errors.js";
import { quoted } from "../files/header.js";
import { isRecord } from "../files/json.js";
import { fieldReader } from "../files/records.js";
import { isSentence, obliges } from "../text/obligation.js";
import { joined, shapeOf } from "../text/plain-text.js";
import { CONTROL_COLUMNS, type ControlColumn } from "./columns.js";
import type { Context, Entry, Listing } from "./format.js";
import { levelsFrom, withoutLinks } from "./wording.js";

/** A table's row or a JSON object. An absent field is empty. */
export interface ControlRow {
  number: number;
  place: string;
  field(column: ControlColumn): string;
}

const LEVELS = ["L1", "L2", "L3"] as const;
const GROUPS = ["IG1", "IG2", "IG3"] as const;

export function readRecords(data: unknown, { name }: Context): Listing {
  const records = isRecord(data) ? (data.requirements ?? data.controls) : data;
  if (!Array.isArray(records) || !records.every(isRecord)) {
    throw new ReqfuseError(`${name} holds no list of controls. Give each as an object with an id and a text.`);
  }
  const read = fieldReader(CONTROL_COLUMNS);
  const { entries, withdrawn, faults } = sortRows(
    records.map((record, index) => {
      const place = `${name}, entry ${index + 1}`;
      return { number: index + 1, place, field: read(record, place) };
    }),
  );
  if (faults[0]) throw new ReqfuseError(faults[0]);
  return { entries, omissions: withdrawnLine(name, withdrawn) };
}

export const withdrawnLine = (place: string, ids: string[]): string[] =>
  ids.length > 0 ? [`${place}: left out as withdrawn: ${quoted(ids)}.`] : [];

/** Tells controls from the headings over them, from withdrawn ones, and from rows that lack an id or a text. */
export function sortRows(rows: ControlRow[]) {
  const series = new Set(rows.filter(({ field }) => field("text")).map(({ field }) => shapeOf(field("id"))));
  const marksControls = rows.some(({ field }) => isTicked(field("assessable")));
  const lastId = rows.findLastIndex(({ field }) => field("id"));
  const entries: Entry[] = [];
  const headings = new Set<ControlRow>();
  const continued: ControlRow[] = [];
  const withdrawn: string[] = [];
  const faults: string[] = [];
  /** The last row with an id, and its control unless it was taken for a heading. */
  let above: { row: ControlRow; entry?: Entry } | undefined;
  for (const [index, row] of rows.entries()) {
    const { field, place } = row;
    const [id, text] = [field("id"), field("text")];
    if (id) above = { row };
    // A total or a copyright notice, unless the table's controls run over several rows.
    const isFooter =
      index > lastId &&
      continued.length === 0 &&
      Boolean(above?.row.field("text")) &&
      !field("title") &&
      !obliges(text) &&
      !readsOn(above?.row, row);
    if (isWithdrawn(row)) {
      withdrawn.push(id || text);
      above = undefined;
    } else if (marksControls ? !isTicked(field("assessable")) : isFooter || isHeading(row, rows[index + 1], series))
      headings.add(row);
    else if (above && id && (text || field("title"))) {
      above.entry = entryOf(row);
      entries.push(above.entry);
    } else if (above && !id && (marksControls || continues(row, above.row))) {
      if (!above.entry) {
        headings.delete(above.row);
        above.entry = entryOf(above.row);
        entries.push(above.entry);
      }
      const opening = above.entry.text === above.entry.title ? "" : above.entry.text;
      above.entry.text = joined([opening, field("title"), text], "\n") || above.entry.text;
      continued.push(row);
    } else
      faults.push(
        `${place}: ${id ? `${quoted([id])} has no text` : `${quoted([text])} has no id`}. Fill it in, or remove the row.`,
      );
  }
  return { entries, headings: [...headings], continued, withdrawn, faults };
}

function entryOf({ place, field }: ControlRow): Entry {
  const levels = levelsOf(field);
  const text = field("text") || field("title");
  const parts = (column: ControlColumn, separator: RegExp): string[] =>
    field(column)
      .split(separator)
      .map((part) => part.trim())
      .filter(Boolean);
  return {
    place,
    id: field("id"),
    text: levels.length > 0 ? withoutLinks(text) : text,
    title: field("title"),
    family: field("family"),
    reference: field("reference"),
    guidance: field("guidance"),
    objectives: parts("objectives", /\n/),
    tags: [...levels, ...GROUPS.filter((group) => isTicked(field(group))), ...parts("tags", /[,;]/)],
  };
}

const isTicked = (cell: string): boolean => !/^(|-|0|no|false)$/i.test(cell);

/** ASVS 5 gives the lowest level that needs a requirement. ASVS 4 marks each, in a column of its own. */
function levelsOf(field: ControlRow["field"]): string[] {
  const [, lowest] = /^(?:l|level )?([123])$/i.exec(field("level")) ?? [];
  return lowest ? levelsFrom(Number(lowest)) : LEVELS.filter((level) => isTicked(field(level)));
}

/** A row that names a group and says nothing itself, as 5 does above 5.1. */
function isHeading({ field }: ControlRow, next: ControlRow | undefined, series: Set<string>): boolean {
  const [id, text] = [field("id"), field("text")];
  const nextId = next?.field("id") ?? "";
  const opensGroup = id ? [".", "-"].some((mark) => nextId.startsWith(id + mark)) : /\D0*1$/.test(nextId);
  if (text && id) return opensGroup && !isSentence(text) && isSentence(next?.field("text") ?? "");
  if (text) return opensGroup && (field("title") !== "" || !isSentence(text));
  const isName = field("title") !== "" || /\p{L}{3} | \p{L}{3}|^\p{L}{4,}$/u.test(id);
  return !id || opensGroup || (isName && !series.has(shapeOf(id)));
}

/** Whether a row with no id is more of the control above: the text under its title, or what reads on from its text. */
const continues = (row: ControlRow, above: ControlRow): boolean =>
  !row.field("title") && (above.field("title") !== "" || readsOn(above, row));

/** As an item of a list does, or the rest of a sentence. */
const readsOn = (above: ControlRow | undefined, { field }: ControlRow): boolean =>
  /[:;,]$/.test(above?.field("text") ?? "") || /^([-–•*]|\(?\w{1,3}[.)])\s|^\p{Ll}/u.test(field("text"));

/** Publishers keep a withdrawn control's number, with a note for its text: in brackets, in the file's own language, or in words. */
function isWithdrawn({ field }: ControlRow): boolean {
  const text = withoutLinks(field("text") || field("title"));
  const notice = /^[*_[(]*(withdrawn|deleted|removed|retired|deprecated|reserved)\s*([:.;,\])(–—]|- |$)/i;
  return (
    /^[*_]*[[【［][^\]】］]*[\]】］][*_.]*$/.test(text) ||
    (notice.test(text) && !obliges(text)) ||
    notice.test(field("status"))
  );
}
