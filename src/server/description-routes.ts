import { Hono } from "hono";
import { z } from "zod";
import { fromProject } from "../app/config/layout.js";
import type { figureImages } from "../app/description/describe.js";
import { withBody } from "./requests.js";
import type { Services } from "./services.js";

/** Paths from the project's folder. Default: the project's description. */
const systemSchema = z.strictObject({ system: z.array(z.string().min(1)).optional() });
const figure = z.string().min(1).max(100);
const correctionSchema = z.strictObject({
  figure,
  text: z.string().max(100_000).nullable(),
  by: z.string().trim().min(1).max(200).optional(),
});

export function descriptionRoutes({ workspace: { folder }, user }: Services) {
  const optionsOf = (system: string[] | undefined) => ({
    project: folder,
    system: system?.map((path) => fromProject(folder, path)),
  });

  // A page asks for many images at once. An id is a digest of its image, so an earlier reading is never wrong.
  let images: ReturnType<typeof figureImages> | undefined;
  async function imageOf(id: string, system: string[] | undefined) {
    const { figureImages } = await import("../app/description/describe.js");
    const earlier = images;
    const known = await earlier?.then((find) => find(id)).catch(() => undefined);
    if (known) return known;
    if (!images || images === earlier) images = figureImages(optionsOf(system));
    return (await images)(id);
  }

  return new Hono()
    .post("/describe", withBody(systemSchema), async ({ req, json }) => {
      const { describe } = await import("../app/description/describe.js");
      return json(await describe(optionsOf(req.valid("json").system)));
    })
    .post("/figure/image", withBody(systemSchema.extend({ figure })), async ({ req, body }) => {
      const { figure: id, system } = req.valid("json");
      const { mediaType, bytes } = await imageOf(id, system);
      return body(new Uint8Array(bytes), 200, { "Content-Type": mediaType });
    })
    .post("/figure/correction", withBody(correctionSchema), async ({ req, json }) => {
      const { correctFigure } = await import("../app/description/correct-figure.js");
      return json(await correctFigure({ by: user, ...req.valid("json"), project: folder }));
    });
}
