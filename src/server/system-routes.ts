import { Hono } from "hono";
import { z } from "zod";
import { ELEMENT_KINDS } from "../domain/system-model.js";
import { readProject } from "./read-project.js";
import { withBody } from "./requests.js";
import type { Services } from "./services.js";

const MOST_ELEMENTS = 2000;

const [text, texts] = [z.string(), z.array(z.string())];
const element = z.object({
  id: text,
  name: text,
  otherNames: texts,
  kind: z.enum(ELEMENT_KINDS),
  zone: text,
  passages: texts,
});

const diagramSchema = z
  .strictObject({
    elements: z.array(element).max(MOST_ELEMENTS),
    flows: z.array(z.object({ id: text, from: text, to: text, label: text, passages: texts })),
    direction: z.enum(["down", "right"]).optional(),
  })
  .refine(({ elements, flows }) => {
    const ids = new Set(elements.map(({ id }) => id));
    return ids.size === elements.length && flows.every(({ from, to }) => ids.has(from) && ids.has(to));
  }, "must have elements with distinct ids, and flows only between them");

export const systemRoutes = ({ workspace }: Services) =>
  new Hono()
    .get("/system", async ({ json, header }) => json((await readProject(workspace, header)).system()))
    // It draws what it is sent, so that a page can also show one element's part, or drawings that are in no project yet.
    .post("/diagram", withBody(diagramSchema), async ({ req, json }) => {
      const [{ layOut }, { draw }] = await Promise.all([import("../diagram/layout.js"), import("../diagram/draw.js")]);
      const { direction, ...model } = req.valid("json");
      return json(draw(await layOut(model, direction)));
    });
