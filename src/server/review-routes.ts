import { Hono } from "hono";
import { z } from "zod";
import { messageOf } from "../domain/errors.js";
import { describeDecision } from "../review/decision.js";
import type { Overview, Receipt, Update } from "./api.js";
import { readProject } from "./read-project.js";
import { submissionSchema, withBody, withQuery } from "./requests.js";
import type { Services } from "./services.js";

export function reviewRoutes({ workspace, runner, feed, user }: Services) {
  async function updateSince(version: string | undefined): Promise<Omit<Update, "run">> {
    if (!workspace.hasProject || (runner.isStarting && !workspace.isOpen)) return { queue: null };
    const project = await workspace.project();
    // A half-edited reqfuse.yaml must not stop the review.
    const problem = await project.refresh().then(() => project.descriptionNote, messageOf);
    return { queue: feed.since(project, version), problem };
  }

  return new Hono()
    .get("/queue", withQuery(z.object({ since: z.string().optional() })), async ({ req, json }) => {
      // Taken first, so that a run is never shown as finished beside a queue that lacks its last candidates.
      const run = runner.state && { ...runner.state };
      return json<Update>({ ...(await updateSince(req.valid("query").since)), run });
    })
    .get("/candidate", withQuery(z.object({ id: z.string() })), async ({ req, json, header }) => {
      const { id } = req.valid("query");
      return json((await readProject(workspace, header)).candidate(id));
    })
    .get("/discussion", withQuery(z.object({ id: z.string() })), async ({ req, json }) =>
      json((await workspace.project()).discussion(req.valid("query").id)),
    )
    .post("/decisions", withBody(submissionSchema), async ({ req, json }) => {
      const { requests, by = user, ...options } = req.valid("json");
      const decisions = await (await workspace.project()).decide(requests, { ...options, by });
      return json<Receipt[]>(
        decisions.map((made) => ({ number: made.number, summary: describeDecision(made), subjects: made.subjects })),
      );
    })
    .post("/preview", withBody(submissionSchema.pick({ requests: true })), async ({ req, json }) =>
      json(await (await workspace.project()).preview(req.valid("json").requests)),
    )
    .get("/changes", async ({ json, header }) => json((await readProject(workspace, header)).changes()))
    .get("/parameters", async ({ json }) => json((await workspace.project()).parameters()))
    .get("/suggestions", async ({ json, header }) =>
      json((await readProject(workspace, header)).suggestions().filter(({ status }) => status === "waiting")),
    )
    .get("/overview", async ({ json, header }) => {
      const project = await readProject(workspace, header);
      return json<Overview>({ status: project.status(), advice: project.advice() });
    });
}
