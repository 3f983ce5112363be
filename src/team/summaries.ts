import { unique } from "../domain/collections.js";
import { type SearchEntry, summarize } from "./summary.js";
import { inBackground, type Team } from "./team.js";

export const searchTextOf = ({ candidate, requirement, text }: SearchEntry): string =>
  `${candidate} ${requirement ?? ""} ${text}`;

/** Stores the project's summary. Its `words` let a search pass over the projects that cannot match. */
export function refreshSummary(team: Team, key: string): Promise<void> {
  return inBackground(team, key, async (hosted, { version }) => {
    const project = await hosted.project();
    await project.refresh();
    const { summary, entries } = summarize(project);
    const words = unique(
      entries.flatMap((entry) =>
        searchTextOf(entry)
          .toLowerCase()
          .split(/[\s\0]+/),
      ),
    );
    await team.database.query(
      "UPDATE summaries SET version = $2, body = $3, words = $4, entries = $5 WHERE project = $1 AND version <= $2",
      [key, version, JSON.stringify(summary), words.join(" "), JSON.stringify(entries)],
    );
  });
}

/** A project that cannot be read must not hide the others. */
export const tryRefreshSummary = (team: Team, key: string): Promise<void> =>
  refreshSummary(team, key).catch((err) => team.log.error({ project: key, err }, "summary failed"));
