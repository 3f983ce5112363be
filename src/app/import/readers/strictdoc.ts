import { z } from "zod";
import { parseInput } from "../../../domain/parse-input.js";
import { fileUnderControls } from "./file-under-controls.js";
import { type ImportedRequirements, type Listed, notRequirements, type ReadOptions } from "./imported.js";
import type { ImportInput } from "./input.js";

const text = z.string().trim().optional().catch(undefined);

const node = z.object({
  _NODE_TYPE: text,
  TYPE: text,
  UID: text,
  TITLE: text,
  STATEMENT: text,
  RATIONALE: text,
  PRIORITY: text,
  OWNER: text,
  VERIFICATION: text,
  CONTROL: text,
  get NODES() {
    return z.array(node).optional();
  },
});

/** A grammar may give requirements any type, so every node with a statement is one, but for free text. */
export function readStrictDoc({ file, data }: ImportInput, options: ReadOptions): ImportedRequirements {
  const { DOCUMENTS } = parseInput(
    z.object({ DOCUMENTS: z.array(node) }),
    data,
    `${file.name} is not StrictDoc's JSON`,
  );
  const listed: Listed[] = [];
  const skipped: string[] = [];
  const visit = (item: z.infer<typeof node>, headings: string[]): void => {
    const { UID: reference, TITLE: title, STATEMENT: statement, NODES: children = [] } = item;
    if (statement && (item._NODE_TYPE ?? item.TYPE) !== "TEXT") {
      const {
        RATIONALE: rationale,
        PRIORITY: priority,
        OWNER: owner,
        VERIFICATION: verification,
        CONTROL: control,
      } = item;
      listed.push({ reference, title, text: statement, rationale, priority, owner, verification, control, headings });
    } else if (children.length === 0) skipped.push(statement ?? title ?? reference ?? "");
    for (const child of children) visit(child, title ? [title, ...headings] : headings);
  };
  for (const document of DOCUMENTS) visit(document, []);
  return fileUnderControls({ listed, omissions: notRequirements(skipped) }, file.name, options);
}
