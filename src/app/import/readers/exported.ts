import { z } from "zod";
import { parseInput } from "../../../domain/parse-input.js";
import { REQUIREMENT_FIELDS, type RequirementField } from "../../../export/requirement-record.js";
import { headerKey } from "../../../files/header.js";
import { shownRows } from "../../../files/shown-rows.js";
import { cellOf, tablesIn } from "../../../files/table.js";
import { fileUnderControls } from "./file-under-controls.js";
import type { ImportedRequirements, Listed, ReadOptions } from "./imported.js";
import type { ImportInput } from "./input.js";

/** The field of an exported requirement that has this name or label. */
export const exportedField = (heading: string): RequirementField | undefined =>
  REQUIREMENT_FIELDS.find(({ name, label }) => [name, label].map(headerKey).includes(headerKey(heading)))?.name;

/** A requirement from the fields that every flat export gives it. */
export function listedFromRecord(record: Record<string, string | undefined>, place?: string): Listed {
  const { id, text = "", title, rationale, verification, owner, priority, controls = "", met_in_part = "" } = record;
  // Accepting the candidate would mark these controls as covered.
  const partial = met_in_part.split("; ");
  return {
    place,
    reference: id,
    text,
    title,
    rationale,
    verification,
    owner,
    priority,
    controlIds: controls.split("; ").filter((control) => control && !partial.includes(control)),
  };
}

export async function readExportedTable({ file }: ImportInput, options: ReadOptions): Promise<ImportedRequirements> {
  const columns = Object.fromEntries(REQUIREMENT_FIELDS.map(({ name, label }): [string, string[]] => [name, [label]]));
  const { tables } = await tablesIn(file, { columns, required: ["id", "text", "candidate"] });
  const [table] = tables;
  const { rows, omissions } = shownRows(table, "text");
  const listed = rows.map((row) =>
    listedFromRecord(
      Object.fromEntries(Object.keys(columns).map((name) => [name, cellOf(table, row, name)])),
      `row ${row.number}`,
    ),
  );
  return fileUnderControls({ listed, omissions }, file.name, options);
}

const optional = z
  .string()
  .nullish()
  .transform((text) => text ?? undefined);

const specification = z.object({
  requirements: z.array(
    z.object({
      ...{ id: z.string(), text: z.string(), controls: z.array(z.string()) },
      partialControls: z.array(z.string()).default([]),
      ...{ title: optional, rationale: optional, verification: optional, owner: optional, priority: optional },
    }),
  ),
  controls: z.array(z.object({ id: z.string(), text: z.string(), title: optional })),
});

export function readExportedJson({ file, data }: ImportInput, options: ReadOptions): ImportedRequirements {
  const { requirements, controls } = parseInput(specification, data, `${file.name} is not a specification`);
  const listed = requirements.map(({ id, controls: traced, partialControls, ...rest }) => ({
    ...rest,
    reference: id,
    controlIds: traced.filter((control) => !partialControls.includes(control)),
  }));
  return fileUnderControls({ listed, defined: controls }, file.name, options);
}
