// The two lists that lead into any project: what waits for me, and what a search has found.
import { keepPreviousData, queryOptions, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { groupBy } from "../../src/domain/collections.js";
import type { Task } from "../../src/team/summary.js";
import { ask } from "../connection/request.js";
import { team } from "../connection/team.js";
import { Badge } from "../parts/badge.js";
import { Empty, Loaded } from "../parts/states.js";
import { Card } from "./actions.js";
import type { PageProps } from "./team-app.js";

interface Finding extends Pick<Task, "label" | "text" | "address"> {
  project: { key: string; name: string };
  kind?: Task["kind"];
}

const KINDS: Record<Task["kind"], string> = {
  candidate: "Assigned",
  control: "Assigned control",
  stale: "Stale",
  risk: "Risk to review",
  approval: "To approve",
};

const Findings = ({ items }: { items: Finding[] }) =>
  Array.from(
    groupBy(items, ({ project }) => project.key),
    ([key, found]) => (
      <Card key={key} title={found[0]?.project.name ?? ""}>
        <ul className="stack">
          {found.map(({ kind, label, text, address }) => (
            <li key={`${kind} ${label}`}>
              <a href={`/projects/${key}/${address}`}>{label}</a> {kind && <Badge>{KINDS[kind]}</Badge>}
              <p>{text}</p>
            </li>
          ))}
        </ul>
      </Card>
    ),
  );

export const waitingQuery = queryOptions({
  queryKey: ["waiting"],
  queryFn: () => ask(team.waiting.$get()),
  refetchInterval: 15_000,
});

export const WaitingPage = () => (
  <Loaded query={useQuery(waitingQuery)}>
    {(items) =>
      items.length > 0 ? (
        <Findings items={items} />
      ) : (
        <Empty title="Nothing is waiting for you">
          <p>
            What is assigned to you shows here, with your stale requirements, risks to review and baselines to approve.
          </p>
        </Empty>
      )
    }
  </Loaded>
);

export function SearchPage({ query: { text = "" } }: PageProps) {
  const [typed, setTyped] = useState(text);
  const found = useQuery({
    queryKey: ["search", text],
    queryFn: () => ask(team.search.$get({ query: { text } })),
    enabled: text !== "",
    placeholderData: keepPreviousData,
  });
  return (
    <>
      <form
        className="line"
        onSubmit={(event) => {
          event.preventDefault();
          location.hash = `#search?${new URLSearchParams({ text: typed.trim() })}`;
        }}
      >
        <input
          type="search"
          aria-label="Search"
          placeholder="Requirements and undecided candidates, in all your projects"
          minLength={2}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        <button type="submit">Search</button>
      </form>
      {text && (
        <Loaded query={found}>
          {({ hits, more }) => (
            <>
              <Findings items={hits} />
              {hits.length === 0 && <p className="muted">No results contain all of those words.</p>}
              {more && <p className="muted">These are the first {hits.length}. Add a word to narrow them.</p>}
            </>
          )}
        </Loaded>
      )}
    </>
  );
}
