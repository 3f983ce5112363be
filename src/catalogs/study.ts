import { z } from "zod";
import { numberedControlId } from "../domain/catalog.js";
import { inShape } from "../files/shape.js";
import type { Context, Listing } from "./format.js";

const norms = z.array(z.object({ norm: z.string(), nfrs: z.array(z.string()) }));

/** The templates of the study behind reqfuse. They have no ids, so they are numbered in order. */
export function readStudyTemplates(data: unknown, { name }: Context): Listing {
  const templates = inShape(norms, data, { place: name, kind: "a list of norms" }).flatMap(({ norm, nfrs }) =>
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
