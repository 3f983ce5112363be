import { ReqfuseError } from "../domain/errors.js";
import { type Columns, quoted } from "../files/header.js";
import type { InputFile } from "../files/input-file.js";
import { isRecord } from "../files/json.js";
import { fieldReader } from "../files/records.js";
import { cellOf, tablesIn } from "../files/table.js";
import { obliges } from "../text/obligation.js";
import { shapeOf } from "../text/plain-text.js";
import type { Context, Entry, Listing } from "./format.js";
import { levelsFrom, withoutLinks } from "./wording.js";

const COLUMNS = {
  id: [
    ...["control id", "identifier", "number", "req id", "requirement id", "control identifier", "control number"],
    ...["control no", "control ref", "control #", "shortcode", "item", "annex a", "annex a control", "ref", "clause"],
    ...["code", "no", "nr", "#", "key", "reference", "control"],
  ],
  text: [
    ...["control text", "requirement", "description", "req description", "verification requirement", "template"],
    ...["requirement text", "control statement", "statement", "control description", "requirement description"],
    ...["requirements", "security requirement", "control specification", "control"],
  ],
  title: ["control title", "control name", "section name", "name", "control or control enhancement name", "control"],
  family: ["chapter id", "chapter", "section", "domain", "theme", "category", "group"],
  reference: ["references", "norm", "source"],
  guidance: ["implementation guidance", "implementation guidelines", "supplemental guidance", "discussion"],
  objectives: ["assessment objectives", "assessment objective"],
  tags: ["tag"],
  level: ["L", "ASVS level"],
  L1: ["level 1"],
  L2: ["level 2"],
  L3: ["level 3"],
};

type Column = keyof typeof COLUMNS;
type Fields = (column: Column) => string;

const WANTED: Columns<Column> = {
  columns: COLUMNS,
  required: ["id", "text"],
  telling: { column: "text", vague: "description", test: obliges },
};
const LEVELS = ["L1", "L2", "L3"] as const;

/** Every sheet with an id and a text column, in order. */
export async function readRows(file: InputFile): Promise<Listing> {
  const { tables, omissions } = await tablesIn(file, WANTED);
  const rows = tables.flatMap((table) => {
    const families = filledDown(table.rows.map((row) => cellOf(table, row, "family")));
    return table.rows.map((row, index) => ({
      place: `${table.place}, row ${row.number}`,
      field: (column: Column) => (column === "family" ? (families[index] ?? "") : cellOf(table, row, column)),
    }));
  });
  return { entries: entriesOf(rows), omissions };
}

/** A column that never repeats a value gives each only at the top of its group, as merged cells do. */
function filledDown(cells: string[]): string[] {
  const given = cells.filter(Boolean);
  if (new Set(given).size < given.length) return cells;
  let above = "";
  return cells.map((cell) => {
    above = cell || above;
    return above;
  });
}

export function readRecords(data: unknown, { name }: Context): Listing {
  const records = isRecord(data) ? (data.requirements ?? data.controls) : data;
  if (!Array.isArray(records) || !records.every(isRecord)) {
    throw new ReqfuseError(`${name} holds no list of controls. Give each as an object with an id and a text.`);
  }
  const read = fieldReader(WANTED);
  const rows = records.map((record, index) => {
    const place = `${name}, entry ${index + 1}`;
    return { place, field: read(record, place) };
  });
  return { entries: entriesOf(rows) };
}

function entriesOf(rows: { place: string; field: Fields }[]): Entry[] {
  const series = new Set(rows.filter(({ field }) => field("text")).map(({ field }) => shapeOf(field("id"))));
  const kept = rows.filter(
    ({ field }, index) => !isHeading(field, rows[index + 1]?.field, series) && !isRetired(field),
  );
  return kept.map(({ place, field }) => {
    const [id, text] = [field("id"), field("text")];
    if (!id || !text) {
      const lack = id ? `${quoted([id])} has no text` : `${quoted([text])} has no id`;
      throw new ReqfuseError(`${place}: ${lack}. Fill it in, or remove the row.`);
    }
    const levels = levelsOf(field);
    return {
      place,
      id,
      text: levels.length > 0 ? withoutLinks(text) : text,
      title: field("title"),
      family: field("family"),
      reference: field("reference"),
      guidance: field("guidance"),
      objectives: field("objectives")
        .split(/\s*\n\s*/)
        .filter(Boolean),
      tags: [
        ...levels,
        ...field("tags")
          .split(/\s*[,;]\s*/)
          .filter(Boolean),
      ],
    };
  });
}

/** ASVS 5 gives the lowest level that needs a requirement. ASVS 4 marks each, in a column of its own. */
function levelsOf(field: Fields): string[] {
  const [, lowest] = /^(?:l|level )?([123])$/i.exec(field("level")) ?? [];
  return lowest ? levelsFrom(Number(lowest)) : LEVELS.filter((level) => !/^(|-|0|no|false)$/i.test(field(level)));
}

/** A row without text that is a line of prose, or whose id the next row's id extends, as 5.1 does 5. */
function isHeading(field: Fields, next: Fields | undefined, series: Set<string>): boolean {
  const id = field("id");
  if (field("text")) return false;
  const isProse = /\p{L}{3} | \p{L}{3}|^\p{L}{4,}$/u.test(id) && !series.has(shapeOf(id));
  return !id || isProse || [".", "-"].some((mark) => next?.("id").startsWith(id + mark));
}

/** Publishers keep a retired control's number, with a note in brackets for its text, in the file's own language. */
const isRetired = (field: Fields): boolean =>
  /^[*_]*[[【［][^\]】］]*[\]】］][*_.]*$/.test(withoutLinks(field("text")));
