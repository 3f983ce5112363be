import { z } from "zod";
import { groupBy } from "../../../domain/collections.js";
import { parseInput } from "../../../domain/parse-input.js";
import { markdownBlocks } from "../../../files/markdown.js";
import { exportedField, listedFromRecord } from "./exported.js";
import { fileUnderControls } from "./file-under-controls.js";
import type { ImportedRequirements, ReadOptions } from "./imported.js";
import type { ImportInput } from "./input.js";

const list = <Item extends z.ZodType>(item: Item) => z.array(item).default([]);

const implemented = z.object({
  "control-id": z.string(),
  description: z.string(),
  props: list(z.object({ name: z.string(), value: z.string() })),
});

const definition = z.object({
  "component-definition": z.object({
    components: list(
      z.object({ "control-implementations": list(z.object({ "implemented-requirements": list(implemented) })) }),
    ),
  }),
});

/** OSCAL repeats a requirement under each of its controls, so those with one id, or else one text, are one. */
export function readOscalComponent({ file, data }: ImportInput, options: ReadOptions): ImportedRequirements {
  const { components } = parseInput(definition, data, `${file.name} is not an OSCAL component definition`)[
    "component-definition"
  ];
  const records = components
    .flatMap((component) => component["control-implementations"])
    .flatMap((implementation) => implementation["implemented-requirements"])
    .map(
      ({ "control-id": control, description, props }): Record<string, string> => ({
        ...Object.fromEntries(props.map(({ name, value }) => [exportedField(name) ?? name, value])),
        control,
        text: plainText(description, file.name),
      }),
    );
  const listed = Array.from(groupBy(records, ({ id, text }) => id ?? text).values(), (same) =>
    listedFromRecord({ controls: same.map(({ control }) => control).join("; "), ...same[0] }),
  );
  return fileUnderControls({ listed }, file.name, options);
}

const plainText = (markdown: string, name: string): string =>
  markdown.trim() &&
  markdownBlocks({ name, bytes: Buffer.from(markdown) })
    .map(({ text }) => text)
    .join("\n");
