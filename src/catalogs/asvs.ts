import { z } from "zod";
import { parseInput } from "../domain/parse-input.js";
import type { Context, Listing } from "./format.js";
import { readRecords } from "./rows.js";

const level = z.object({ Required: z.union([z.boolean(), z.stringbool()]) }).optional();

const requirement = z.object({
  Shortcode: z.string(),
  Description: z.string(),
  L: z.union([z.string(), z.number()]).optional(),
  L1: level,
  L2: level,
  L3: level,
});

const section = z.object({ Name: z.string().optional(), Items: z.array(requirement).default([]) });

const standard = z.object({
  ShortName: z.string().default("ASVS"),
  Version: z.string().optional(),
  Requirements: z.array(z.object({ Shortcode: z.string(), Items: z.array(section).default([]) })),
});

/** The nested JSON or XML of OWASP ASVS 4 and 5, flattened to the rows of its CSV so that both read alike. */
export function readAsvs(data: unknown, context: Context): Listing {
  const { ShortName, Version, Requirements } = parseInput(standard, data, `${context.name} is not ASVS`);
  const rows = Requirements.flatMap((chapter) =>
    chapter.Items.flatMap(({ Name, Items }) =>
      Items.map(({ Shortcode, Description, L, L1, L2, L3 }) => ({
        id: Shortcode,
        text: Description,
        title: Name,
        family: chapter.Shortcode,
        level: L,
        L1: L1?.Required,
        L2: L2?.Required,
        L3: L3?.Required,
      })),
    ),
  );
  return { ...readRecords(rows, context), title: `OWASP ${ShortName}`, version: Version };
}
