import { Hono } from "hono";
import { z } from "zod";
import { unique } from "../domain/collections.js";
import { filterHistory } from "../review/history.js";
import type { HistoryPage } from "./api.js";
import { overrulingsOf } from "./overruled.js";
import { readProject } from "./read-project.js";
import { withQuery } from "./requests.js";
import type { Services } from "./services.js";

const historyQuery = z.object({
  last: z.coerce.number().int().positive().default(100),
  search: z.string().default(""),
  by: z.string().optional(),
  about: z.string().trim().optional(),
  after: z.coerce.number().default(0),
});

export function historyRoutes({ workspace }: Services) {
  return new Hono()
    .get("/history", withQuery(historyQuery), async ({ req, json, header }) => {
      const { last, after, ...filter } = req.valid("query");
      const history = (await readProject(workspace, header)).history();
      const matching = filterHistory(history, filter).filter(({ number }) => number > after);
      return json<HistoryPage>({
        entries: matching.slice(-last).reverse(),
        total: matching.length,
        people: unique(history.map((entry) => entry.by)).sort(),
      });
    })
    .get("/overruled", withQuery(z.object({ person: z.string(), after: z.coerce.number() })), async ({ req, json }) => {
      const { person, after } = req.valid("query");
      const overrulings = overrulingsOf((await workspace.project()).history(), person);
      return json(overrulings.filter(({ theirs }) => theirs.number > after));
    });
}
