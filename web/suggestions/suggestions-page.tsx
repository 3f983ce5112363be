import { queryOptions, useQuery } from "@tanstack/react-query";
import { plural } from "../../src/domain/wording.js";
import { api, ask } from "../connection/api.js";
import { Badge } from "../parts/badge.js";
import { Empty, Loaded } from "../parts/states.js";
import { SuggestionCard } from "./suggestion-card.js";

const waitingQuery = queryOptions({
  queryKey: ["project", "suggestions"],
  queryFn: () => ask(api.suggestions.$get()),
});

export function SuggestionsPage() {
  return (
    <main className="page">
      <Loaded query={useQuery(waitingQuery)} forDecisions>
        {(waiting) =>
          waiting.length === 0 ? (
            <Empty title="No suggestion is waiting">
              <p>Suggestions from coding agents wait here until a person takes or dismisses them.</p>
            </Empty>
          ) : (
            <div className="stack loose">
              <h2>{plural(waiting.length, "suggestion")} from coding agents</h2>
              {waiting.map((suggestion) => (
                <SuggestionCard key={suggestion.id} suggestion={suggestion} />
              ))}
            </div>
          )
        }
      </Loaded>
    </main>
  );
}

export function WaitingCount() {
  const count = useQuery(waitingQuery).data?.length ?? 0;
  return count > 0 && <Badge tone="info">{count}</Badge>;
}

/** Beside a requirement, so that whoever reads it learns of them. */
export function SuggestionsNotice({ requirement }: { requirement: string | null }) {
  const { data: waiting = [] } = useQuery({ ...waitingQuery, refetchOnMount: false });
  const count = waiting.filter((each) => "requirement" in each && each.requirement === requirement).length;
  return (
    count > 0 && (
      <p className="notice info">
        It has <a href="#suggestions">{plural(count, "suggestion")} from coding agents</a>.
      </p>
    )
  );
}
