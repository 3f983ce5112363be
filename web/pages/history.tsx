import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { APPROVER_DECISIONS } from "../../src/domain/roles.js";
import { plural } from "../../src/domain/wording.js";
import type { HistoryEntry } from "../../src/server/api.js";
import { api, ask } from "../connection/api.js";
import { Field } from "../dialogs/field.js";
import { Badge } from "../parts/badge.js";
import { Button } from "../parts/button.js";
import { Empty, Loaded } from "../parts/states.js";
import { Table } from "../parts/table.js";
import { decide } from "../state/decisions.js";
import { setQuery, showCandidate, useNavigation } from "../state/navigation.js";
import { rowIn, useQueueView } from "../state/queue-view.js";
import { formatTime } from "../wording.js";

const FIRST_PAGE = 100;

export function HistoryPage() {
  const [last, setLast] = useState(FIRST_PAGE);
  const { search = "", by = "", about = "" } = useNavigation(({ query }) => query);
  const query = useQuery({
    queryKey: ["project", "history", last, search, by, about],
    queryFn: () => ask(api.history.$get({ query: { last, search, by, about } })),
    placeholderData: keepPreviousData,
  });
  return (
    <main className="page">
      <Loaded query={query} forDecisions>
        {({ entries, total, people }) =>
          people.length === 0 ? (
            <Empty title="Nothing is decided yet">
              <p>Every decision is kept here, with who made it and when.</p>
            </Empty>
          ) : (
            <section className="card stack">
              <h2>{plural(total, "decision")}, newest first</h2>
              <search className="fields">
                <Field label="Search" value={search} onChange={(value) => setQuery({ search: value })} />
                <Field
                  label="Person"
                  options={[["", "Everyone"], ...people.map((name): [string, string] => [name, name])]}
                  value={by}
                  onChange={(value) => setQuery({ by: value })}
                />
                <Field
                  label="Requirement or candidate"
                  value={about}
                  onChange={(value) => setQuery({ about: value })}
                />
              </search>
              <Table columns={["No.", "What", "Who", "When"]}>
                {entries.map((entry) => (
                  <Entry key={entry.number} entry={entry} />
                ))}
              </Table>
              {total === 0 && <p className="muted">No decision matches.</p>}
              {total > last && <Button onClick={() => setLast(last * 3)}>Show earlier decisions</Button>}
            </section>
          )
        }
      </Loaded>
    </main>
  );
}

function Entry({ entry }: { entry: HistoryEntry }) {
  const { number, summary, undone, by, at, kind, subjects } = entry;
  const row = useQueueView(({ rows }) => subjects.map((id) => rowIn(rows, id)).find(Boolean));
  const [way, name] = undone ? (["redo", "Redo"] as const) : (["undo", "Undo"] as const);
  return (
    <tr>
      <td className="muted">{number}</td>
      <td className="grow">
        {undone ? <s className="muted">{summary}</s> : summary} {undone && <Badge>Undone</Badge>}
        {"wording" in entry && <p className="caption">{entry.wording.text}</p>}
      </td>
      <td className="whole">
        {by} {entry.actor.unverified && <Badge>Unverified</Badge>}
      </td>
      <td className="whole muted">{formatTime(at)}</td>
      <td className="whole end">
        {kind !== "undo" && kind !== "redo" && (
          <Button
            needs={kind in APPROVER_DECISIONS ? "approver" : "reviewer"}
            className="quiet small"
            aria-label={`${name} decision ${number}`}
            onClick={() => decide([{ kind: way, decision: number }])}
          >
            {name}
          </Button>
        )}
        {row && (
          <Button className="small" aria-label={`Show ${row.id}`} onClick={() => showCandidate(row.id)}>
            Show
          </Button>
        )}
      </td>
    </tr>
  );
}
