import { skipToken, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { plural } from "../../src/domain/wording.js";
import type { CandidateDetail, Passage } from "../../src/server/api.js";
import { searchFor } from "../../src/text/search-for.js";
import { detailQuery } from "../state/details.js";
import { useLive } from "../state/live.js";
import { useQueueView } from "../state/queue-view.js";
import { Excerpts } from "./excerpts.js";

const NONE: Passage[] = [];

export function DescriptionPane() {
  const description = useLive(({ queue }) => queue?.description);
  const selected = useQueueView((view) => view.selected);
  const query = detailQuery(selected ?? "");
  const { data: detail } = useQuery(selected ? query : { ...query, queryFn: skipToken });
  const [search, setSearch] = useState("");
  const { wanted, caption, cited } = highlightsOf(description?.passages ?? NONE, { detail, search });
  return (
    <aside className="description-pane" aria-label="System description">
      <div className="filters">
        <input
          id="find"
          type="search"
          aria-label="Find in the description"
          placeholder="Find in the description (f)"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
        <p className="caption">{description ? caption : "This project has no description."}</p>
      </div>
      {description && (detail || !selected) && (
        <Excerpts key={`${selected} ${search}`} {...{ description, wanted, cited, search }} />
      )}
    </aside>
  );
}

/** The passages to point out, and why. */
function highlightsOf(
  passages: Passage[],
  { detail, search }: { detail: CandidateDetail | undefined; search: string },
) {
  if (search.trim()) {
    const found = searchFor(search);
    const wanted = passages.filter(({ heading, text }) => found(`${heading} ${text}`));
    return { wanted, cited: false, caption: `${plural(wanted.length, "passage")} found` };
  }
  const { passages: cited = NONE, nearest = NONE } = detail ?? {};
  if (cited.length > 0) return { wanted: cited, cited: true, caption: `It cites ${plural(cited.length, "passage")}` };
  const caption = nearest.length > 0 ? "It cites no passage. These are the closest matches." : "The description";
  return { wanted: nearest, cited: false, caption };
}
