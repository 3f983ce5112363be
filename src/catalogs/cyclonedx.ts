import { z } from "zod";
import { parseInput } from "../domain/parse-input.js";
import type { Context, Listing } from "./format.js";
import { readRecords } from "./rows.js";

const text = z.string().optional();

const holder = z.object({
  standards: z.array(
    z.object({
      name: text,
      version: text,
      requirements: z.array(z.object({ "bom-ref": text, identifier: z.string(), title: text, text, parent: text })),
      levels: z.array(z.object({ identifier: text, requirements: z.array(z.string()).default([]) })).default([]),
    }),
  ),
});

/** The format puts standards under `definitions`. ASVS has published them under `declarations`. */
const bom = z.object({ definitions: holder.optional(), declarations: holder.optional() });

/** The first standard of a CycloneDX file. Its requirements without text are chapters and sections. */
export function readCycloneDx(data: unknown, context: Context): Listing {
  const { definitions, declarations } = parseInput(bom, data, `${context.name} is not a CycloneDX standard`);
  const [standard] = (definitions ?? declarations)?.standards ?? [];
  if (!standard) return { entries: [] };
  const byReference = new Map(standard.requirements.map((requirement) => [requirement["bom-ref"], requirement]));
  const levels = standard.levels.map((level) => ({ ...level, members: new Set<unknown>(level.requirements) }));
  const rows = standard.requirements
    .filter(({ text }) => text)
    .map(({ "bom-ref": reference, identifier, title, text, parent = "" }) => {
      const section = byReference.get(parent);
      return {
        id: identifier,
        text,
        title: title ?? section?.title,
        family: (byReference.get(section?.parent ?? "") ?? section)?.identifier,
        level: levels.find(({ members }) => members.has(reference))?.identifier,
      };
    });
  return { ...readRecords(rows, context), title: standard.name, version: standard.version };
}
