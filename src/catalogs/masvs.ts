import { z } from "zod";
import { parseInput } from "../domain/parse-input.js";
import type { Context, Listing } from "./format.js";

const standard = z.object({
  metadata: z.object({ title: z.string().optional(), version: z.string().optional() }).default({}),
  groups: z.array(
    z.object({
      id: z.string(),
      title: z.string().optional(),
      controls: z.array(z.object({ id: z.string(), statement: z.string(), description: z.string().optional() })),
    }),
  ),
});

export function readMasvs(data: unknown, { name }: Context): Listing {
  const { metadata, groups } = parseInput(standard, data, `${name} is not MASVS`);
  const entries = groups.flatMap((group) =>
    group.controls.map(({ id, statement, description }, index) => ({
      place: `${name}, control ${index + 1} of ${group.id}`,
      id,
      text: statement.trim(),
      guidance: description?.trim(),
      title: group.title,
      family: group.id,
    })),
  );
  // Between releases, the file's version is the template "vx.x.x".
  return { title: metadata.title, version: /\d/.test(metadata.version ?? "") ? metadata.version : undefined, entries };
}
