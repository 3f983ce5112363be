import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { plural } from "../../src/domain/wording.js";
import type { HistoryEntry } from "../../src/server/api.js";
import { api, ask } from "../connection/api.js";
import { Badge } from "../parts/badge.js";
import { Button } from "../parts/button.js";
import { Empty, Loaded } from "../parts/states.js";
import { Table } from "../parts/table.js";
import { takeBack } from "../state/decisions.js";
import { showCandidate } from "../state/navigation.js";
import { rowIn, useQueueView } from "../state/queue-view.js";
import { when } from "../wording.js";

const FIRST_PAGE = 100;

export function HistoryPage() {
  const [last, setLast] = useState(FIRST_PAGE);
  const query = useQuery({
    queryKey: ["project", "history", last],
    queryFn: () => ask(api.history.$get({ query: { last } })),
    placeholderData: keepPreviousData,
  });
  return (
    <main className="page">
      <Loaded query={query}>
        {({ entries, total }) =>
          total === 0 ? (
            <Empty title="Nothing is decided yet">
              <p>
                Every decision is kept here, with who made it and when, whether in a browser or on the command line.
              </p>
            </Empty>
          ) : (
            <section className="card stack">
              <h2>{plural(total, "decision")}, newest first</h2>
              <Table columns={["No.", "What", "Who", "When"]}>
                {entries.map((entry) => (
                  <Entry key={entry.number} entry={entry} />
                ))}
              </Table>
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
  const row = useQueueView(({ rows }) => rowIn(rows, subjects[0]));
  const text = ("text" in entry && kind !== "note" && entry.text) || row?.text;
  return (
    <tr>
      <td className="muted">{number}</td>
      <td className="grow">
        {undone ? <s className="muted">{summary}</s> : summary} {undone && <Badge>Undone</Badge>}
        {text && <p className="caption clamped">{text}</p>}
      </td>
      <td className="whole">{by}</td>
      <td className="whole muted">{when(at)}</td>
      <td className="whole end">
        {!undone && kind !== "undo" && (
          <Button className="quiet small" aria-label={`Undo decision ${number}`} onClick={() => takeBack(entry)}>
            Undo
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
