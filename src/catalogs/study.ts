import { z } from "zod";
import { numberedControlId } from "../domain/catalog.js";
import { parseInput } from "../domain/parse-input.js";
import type { Context, Listing } from "./format.js";

const norms = z.array(z.object({ norm: z.string(), nfrs: z.array(z.string()) }));

/** The templates of the study behind reqfuse. They have no ids, so they are numbered in order. */
export function readStudyTemplates(data: unknown, { name }: Context): Listing {
  const templates = parseInput(norms, data, `${name} is not a list of norms`).flatMap(({ norm, nfrs }) =>
    nfrs.map((text) => ({ text: text.trim(), reference: norm })),
  );
  return {
    entries: templates.map((template, index) => ({
      place: `${name}, template ${index + 1}`,
      id: numberedControlId(index + 1),
      ...template,
    })),
  };
}
