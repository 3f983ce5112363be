import { Hono } from "hono";
import { z } from "zod";
import { FORMATS } from "../documents/formats.js";
import { EXPORT_FORMATS, type ExportFormat } from "../export/formats.js";
import { withQuery } from "./requests.js";
import type { Services } from "./services.js";
import type { Ticket } from "./tickets.js";

const formatSchema = z.enum(Object.keys(EXPORT_FORMATS) as ExportFormat[]);

/** Drawn each time that it is opened, so that it can say when the project has moved on. */
export type ReportPage = () => Promise<string>;

const OUT_OF_DATE = "The project has changed since this report was made. Evaluate again on the Export page.";

export function exportRoutes({ workspace }: Services, report: Ticket<ReportPage>) {
  return new Hono()
    .get("/formats", ({ json }) =>
      json({
        exports: formatSchema.options.map((name) => {
          const { summary, extension } = EXPORT_FORMATS[name];
          return { name, summary, extension };
        }),
        descriptions: Object.values(FORMATS).flatMap(({ extensions }) => extensions),
      }),
    )
    .get(
      "/export",
      withQuery(z.object({ format: formatSchema, baseline: z.string().optional(), all: z.stringbool().optional() })),
      async ({ req, body }) => {
        const { format, ...options } = req.valid("query");
        const content = await (await workspace.project()).export(format, options);
        return body(typeof content === "string" ? content : new Uint8Array(content), 200, {
          "Content-Type": EXPORT_FORMATS[format].mediaType,
          "Content-Disposition": "attachment",
        });
      },
    )
    .post("/report", async ({ json }) => {
      const [{ evaluateVotes }, { renderReport }] = await Promise.all([
        import("../app/votes/evaluate.js"),
        import("../report/report.js"),
      ]);
      const project = await workspace.project();
      const { stamp } = project;
      const evaluation = await evaluateVotes(project.voteTable());
      const path = report.issue(async () =>
        renderReport(evaluation, { warning: (await workspace.project()).stamp === stamp ? undefined : OUT_OF_DATE }),
      );
      return json({ path });
    });
}
