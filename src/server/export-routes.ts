import { Hono } from "hono";
import { z } from "zod";
import type { ExportOptions } from "../app/project/export.js";
import type { Project } from "../app/project/project.js";
import { FORMATS } from "../documents/formats.js";
import { EXPORT_FORMATS, type ExportFormat, type ExportOption } from "../export/formats.js";
import { withQuery } from "./requests.js";
import type { Services } from "./services.js";
import type { Ticket } from "./tickets.js";

const formatSchema = z.enum(Object.keys(EXPORT_FORMATS) as ExportFormat[]);

const exportSchema = z.object({
  format: formatSchema,
  baseline: z.string().optional(),
  element: z.string().optional(),
  owner: z.string().optional(),
  appendix: z.stringbool().optional(),
  all: z.stringbool().optional(),
});

/** Drawn each time that it is opened, so that it can say when the project has moved on. */
export type ReportPage = () => Promise<string>;

const OUT_OF_DATE = "The project has changed since this report was made. Evaluate again on the Export page.";

/** Evaluates the project as it is now, and returns the function that draws the page. */
export async function reportOf(project: Project): Promise<(warning?: string) => string> {
  const [{ evaluateVotes }, { renderReport }] = await Promise.all([
    import("../app/votes/evaluate.js"),
    import("../report/report.js"),
  ]);
  const evaluation = await evaluateVotes(project.voteTable());
  return (warning) => renderReport(evaluation, { warning });
}

export function exportRoutes({ workspace }: Services, report: Pick<Ticket<ReportPage>, "issue">) {
  async function exported({ format, ...options }: ExportOptions & { format: ExportFormat }): Promise<Response> {
    const content = await (await workspace.project()).export(format, options);
    const headers = { "Content-Type": EXPORT_FORMATS[format].mediaType, "Content-Disposition": "attachment" };
    return new Response(typeof content === "string" ? content : new Uint8Array(content), { headers });
  }

  return (
    new Hono()
      .get("/formats", ({ json }) =>
        json({
          exports: formatSchema.options.map((name) => {
            const { summary, extension, takes } = EXPORT_FORMATS[name];
            return { name, summary, extension, takes: Array.from<ExportOption>(takes) };
          }),
          descriptions: Object.values(FORMATS).flatMap(({ extensions }) => extensions),
        }),
      )
      .get("/export", withQuery(exportSchema), ({ req }) => exported(req.valid("query")))
      // The same, with a template as the request's body.
      .post("/export", withQuery(exportSchema), async ({ req }) =>
        exported({ ...req.valid("query"), template: new Uint8Array(await req.arrayBuffer()) }),
      )
      .post("/report", async ({ json }) => {
        const project = await workspace.project();
        const { stamp } = project;
        const render = await reportOf(project);
        const path = report.issue(async () =>
          render((await workspace.project()).stamp === stamp ? undefined : OUT_OF_DATE),
        );
        return json({ path });
      })
  );
}
