import { cellOf, tablesIn } from "../../../files/table.js";
import { exportedField, listedFromRecord } from "./exported.js";
import { fileUnderControls } from "./file-under-controls.js";
import type { ImportedRequirements, ReadOptions } from "./imported.js";
import type { ImportInput } from "./input.js";

/** The issues that the `jira` export wrote: the id opens the summary, and the description has a line for each field. */
export async function readJiraIssues({ file }: ImportInput, options: ReadOptions): Promise<ImportedRequirements> {
  const { tables } = await tablesIn(file, {
    columns: { summary: [], description: [] },
    required: ["summary", "description"],
  });
  const [table] = tables;
  const listed = table.rows.map((row) => {
    const [opening, ...parts] = cellOf(table, row, "description").split(/^\*([^*\n]+):\* /m);
    const record: Record<string, string | undefined> = {
      id: /^(\S+?)(?: \(stale\))?: /.exec(cellOf(table, row, "summary"))?.[1],
      text: opening?.trim() || cellOf(table, row, "summary"),
    };
    for (let at = 0; at < parts.length; at += 2)
      record[exportedField(parts[at] ?? "") ?? ""] = plainText(parts[at + 1] ?? "");
    return listedFromRecord(record, `row ${row.number}`);
  });
  return fileUnderControls({ listed }, file.name, options);
}

const plainText = (wiki: string): string =>
  wiki.replace(/\\(.)|&#(46|92);/g, (_, escaped, code) => escaped ?? String.fromCharCode(Number(code))).trim();
