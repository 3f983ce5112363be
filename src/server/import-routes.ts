import { Hono } from "hono";
import { z } from "zod";
import { fromProject } from "../app/config/layout.js";
import { requireConsent } from "../app/consent/consent.js";
import { formConsent } from "./form-consent.js";
import { layoutFields, name, text, withBody } from "./requests.js";
import type { Services } from "./services.js";

/** Paths are relative to the project's folder. */
const importSchema = z.strictObject({
  files: z.array(text).min(1),
  ...layoutFields,
  extractor: text.optional(),
  by: name.optional(),
});

export type ImportForm = z.infer<typeof importSchema>;

export function importRoutes({ workspace: { folder: project }, env }: Services) {
  const argumentsOf = ({ files, ...options }: ImportForm) =>
    [files.map((path) => fromProject(project, path)), { ...options, project, env }] as const;

  return new Hono()
    .get("/imports", async ({ json }) =>
      json(await (await import("../app/import/history.js")).listImports({ project })),
    )
    .post("/imports", withBody(importSchema), async ({ req, json }) => {
      const { importFiles } = await import("../app/import/import.js");
      const { problems } = await importFiles(...argumentsOf(req.valid("json")));
      return json({ problems });
    })
    .post("/imports/preview", withBody(importSchema), async ({ req, json }) => {
      const { planImport } = await import("../app/import/import.js");
      const [paths, options] = argumentsOf(req.valid("json"));
      // The page names an extractor only when the user presses the button that sends the document.
      return json(await planImport(paths, { ...options, send: true }));
    })
    .post(
      "/imports/undo",
      withBody(z.strictObject({ number: z.int(), by: name.optional() })),
      async ({ req, json }) => {
        const { undoImport } = await import("../app/import/undo.js");
        const { problems } = await undoImport({ ...req.valid("json"), project });
        return json({ problems });
      },
    )
    .post(
      "/table",
      withBody(z.strictObject({ source: text, use: z.enum(["controls", "import"]), ...layoutFields })),
      async ({ req, json }) => {
        const { source, use, ...layout } = req.valid("json");
        const uses = { catalogues: [source] };
        await requireConsent(uses, { project, env, consent: formConsent(project), named: uses, dryRun: true });
        const { previewSheet } = await import("../app/import/table-preview.js");
        return json({ table: await previewSheet(fromProject(project, source), use, layout) });
      },
    );
}
