import { isRecord } from "../../../files/json.js";
import { fieldReader } from "../../../files/records.js";
import { shownRows } from "../../../files/shown-rows.js";
import { cellOf, tablesIn } from "../../../files/table.js";
import { fileUnderControls } from "./file-under-controls.js";
import { type ImportedRequirements, type Listed, notRequirements, type ReadOptions } from "./imported.js";
import type { ImportInput } from "./input.js";

const COLUMNS = { uid: [], level: [], text: [], header: [], active: [], normative: [], rationale: [], control: [] };

type Item = (field: keyof typeof COLUMNS) => string;

const isFalse = (flag: string): boolean => /^(false|no|0)$/i.test(flag);

/** Only an active, normative item is a requirement. One that is not normative, at a level such as 2.0, heads those below it. */
export async function readDoorstop(input: ImportInput, options: ReadOptions): Promise<ImportedRequirements> {
  const { items, omissions } = await itemsOf(input);
  const sections = new Map<string, string>();
  const listed: Listed[] = [];
  const skipped: string[] = [];
  for (const field of items) {
    const steps = field("level").split(".");
    if (isFalse(field("normative")) && steps.at(-1) === "0")
      sections.set(steps.slice(0, -1).join("."), field("header") || field("text"));
    else if (isFalse(field("normative")) || isFalse(field("active")) || !field("text"))
      skipped.push(`${field("uid")} ${field("text")}`);
    else {
      const headings = steps.flatMap((_, end) => sections.get(steps.slice(0, end).join(".")) ?? []).reverse();
      listed.push({
        reference: field("uid"),
        title: field("header"),
        text: field("text"),
        rationale: field("rationale"),
        control: field("control"),
        headings,
      });
    }
  }
  return fileUnderControls(
    { listed, omissions: [...omissions, ...notRequirements(skipped)] },
    input.file.name,
    options,
  );
}

async function itemsOf({ file, data }: ImportInput): Promise<{ items: Item[]; omissions: string[] }> {
  if (isRecord(data)) {
    const read = fieldReader({ columns: COLUMNS, required: [] });
    const items = Object.entries(data).map(([uid, item]) =>
      read({ ...(isRecord(item) && item), uid }, `${file.name}, ${uid}`),
    );
    return { items, omissions: [] };
  }
  const [table] = (await tablesIn(file, { columns: COLUMNS, required: ["uid", "text"] })).tables;
  const { rows, omissions } = shownRows(table, "text");
  return { items: rows.map((row) => (field) => cellOf(table, row, field)), omissions };
}
