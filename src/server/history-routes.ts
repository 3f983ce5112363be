import { Hono } from "hono";
import { z } from "zod";
import { unique } from "../domain/collections.js";
import { canonicalId } from "../review/ids.js";
import { searchFor } from "../text/search-for.js";
import type { HistoryEntry, HistoryPage } from "./api.js";
import { overrulingsOf } from "./overruled.js";
import { readProject } from "./read-project.js";
import { withQuery } from "./requests.js";
import type { Services } from "./services.js";

const historyQuery = z.object({
  last: z.coerce.number().int().positive().default(100),
  search: z.string().default(""),
  by: z.string().optional(),
  /** A requirement or a candidate. */
  about: z.string().trim().optional(),
  after: z.coerce.number().default(0),
});

const wordsOf = (entry: HistoryEntry): string =>
  [entry.summary, entry.by, ...("wording" in entry ? Object.values(entry.wording) : [])].join(" ");

/** The name itself and, for a requirement, the candidates that have been it. */
function subjectsNamed(history: HistoryEntry[], name: string): Set<string> {
  const named = history.filter((entry) => "requirement" in entry && entry.requirement === canonicalId(name));
  return new Set([name, ...named.flatMap(({ subjects }) => subjects.slice(0, 1))].map((id) => id.toUpperCase()));
}

export function historyRoutes({ workspace }: Services) {
  return new Hono()
    .get("/history", withQuery(historyQuery), async ({ req, json, header }) => {
      const { last, search, by, about, after } = req.valid("query");
      const history = (await readProject(workspace, header)).history();
      const found = searchFor(search);
      const subjects = about && subjectsNamed(history, about);
      const matching = history.filter(
        (entry) =>
          (!by || entry.by === by) &&
          entry.number > after &&
          (!subjects || entry.subjects.some((subject) => subjects.has(subject.toUpperCase()))) &&
          (!search || found(wordsOf(entry))),
      );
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
