import { Hono } from "hono";
import { z } from "zod";
import { FORMATS } from "../documents/formats.js";
import { EXPORT_FORMATS, type ExportFormat } from "../export/formats.js";
import { withQuery } from "./requests.js";
import type { Services } from "./services.js";
import type { Ticket } from "./tickets.js";

const formatSchema = z.enum(Object.keys(EXPORT_FORMATS) as ExportFormat[]);

export function exportRoutes({ workspace }: Services, report: Ticket<string>) {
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
    .get("/export", withQuery(z.object({ format: formatSchema })), async ({ req, body }) => {
      const { format } = req.valid("query");
      const content = await (await workspace.project()).export(format);
      return body(typeof content === "string" ? content : new Uint8Array(content), 200, {
        "Content-Type": EXPORT_FORMATS[format].mediaType,
        "Content-Disposition": "attachment",
      });
    })
    .post("/report", async ({ json }) => {
      const [{ evaluateVotes }, { renderReport }] = await Promise.all([
        import("../app/votes/evaluate.js"),
        import("../report/report.js"),
      ]);
      const evaluation = await evaluateVotes((await workspace.project()).voteTable());
      return json({ path: report.issue(renderReport(evaluation)) });
    });
}
