import { useQuery } from "@tanstack/react-query";
import type { PendingChange } from "../../src/app/change/pending.js";
import { ACTIONS, type Action } from "../../src/domain/assessment.js";
import { plural } from "../../src/domain/wording.js";
import { isUnread } from "../../src/review/candidate.js";
import { api, ask } from "../connection/api.js";
import { Badge } from "../parts/badge.js";
import { Button, CandidateLink } from "../parts/button.js";
import { Diff } from "../parts/diff.js";
import { Empty, Loaded } from "../parts/states.js";
import { decide } from "../state/decisions.js";
import { goTo, showQueue } from "../state/navigation.js";
import { useQueueView } from "../state/queue-view.js";
import { label } from "../wording.js";

const useChanges = () => useQuery({ queryKey: ["project", "changes"], queryFn: () => ask(api.changes.$get()) });

export function ChangesMarker() {
  const { items = [], unassessed, undrafted } = useChanges().data ?? {};
  const waiting = items.filter(({ requirement }) => requirement).length;
  return (waiting > 0 || unassessed || undrafted) && <Badge tone="warn">{waiting || "!"}</Badge>;
}

/** Shown after a run that found requirements affected by a change. */
export function ReviewChangesButton() {
  const waiting = useChanges().data?.items.filter(({ requirement }) => requirement).length ?? 0;
  return (
    waiting > 0 && (
      <Button className="primary" onClick={() => goTo("changes")}>
        Review {plural(waiting, "affected requirement")}
      </Button>
    )
  );
}

/** Where the analyst reviews everything that a change to the description affects. */
export function ChangesPage() {
  return (
    <main className="page">
      <Loaded query={useChanges()} forDecisions>
        {({ unassessed, undrafted, summary, items }) => {
          const requirements = items.filter(({ requirement }) => requirement);
          const unread = items.filter(({ requirement }) => !requirement);
          const plain = requirements.filter(({ proposal }) => proposal?.action === "keep" && !proposal.contradiction);
          const others = requirements.filter((item) => !plain.includes(item));
          const rewordings = unread.flatMap(({ proposal, ways }) =>
            proposal?.contradiction ? [] : (ways.reword ?? []),
          );
          return (
            <>
              {unassessed && (
                <div className="notice warn spread">
                  <p>
                    The description has changed. Start a run to see which requirements are affected. It takes a few
                    calls.
                  </p>
                  <Button needs="owner" onClick={() => goTo("run")}>
                    Go to Run
                  </Button>
                </div>
              )}
              {undrafted && (
                <div className="notice warn spread">
                  <p>The change needs new requirements, but the run that drafts them has not finished.</p>
                  <Button needs="owner" onClick={() => goTo("run")}>
                    Go to Run
                  </Button>
                </div>
              )}
              {items.length === 0 && !unassessed && !undrafted && (
                <Empty title="No changes to review">
                  <p>When the description changes, the affected requirements are listed here.</p>
                </Empty>
              )}
              {items.length > 0 && summary && !unassessed && <p className="notice">{summary}</p>}
              <NewCandidates />
              {others.map((item) => (
                <Item key={item.candidate} item={item} />
              ))}
              {plain.length > 0 && (
                <div className="spread">
                  <h2>Cited passages changed, but a model considers these still right</h2>
                  <Button needs="reviewer" onClick={() => decide(plain.flatMap(({ ways }) => ways.keep ?? []))}>
                    Keep {plural(plain.length, "requirement")}
                  </Button>
                </div>
              )}
              {plain.map((item) => (
                <Item key={item.candidate} item={item} />
              ))}
              {unread.length > 0 && (
                <div className="spread">
                  <h2>Affected candidates that you have not read. These can wait</h2>
                  {rewordings.length > 0 && (
                    <Button needs="reviewer" onClick={() => decide(rewordings)}>
                      Take {plural(rewordings.length, "new wording")}
                    </Button>
                  )}
                </div>
              )}
              {unread.map((item) => (
                <Item key={item.candidate} item={item} />
              ))}
            </>
          );
        }}
      </Loaded>
    </main>
  );
}

function NewCandidates() {
  const { length } = useQueueView(({ rows }) => rows).filter((row) => row.isNew && isUnread(row));
  return (
    length > 0 && (
      <div className="notice spread">
        <p>{plural(length, "new candidate")} to read.</p>
        <Button onClick={() => showQueue({ show: "new" })}>Read what is new</Button>
      </div>
    )
  );
}

const LABELS: Record<Action, string> = { keep: "Keep as it is", reword: "Take the new wording", retire: "Retire" };

function Item({ item }: { item: PendingChange }) {
  const { candidate, requirement, text, changes, proposal, ways } = item;
  return (
    <section className="card stack" aria-label={requirement ?? candidate}>
      <h3>
        <CandidateLink id={candidate} name={requirement} /> {!requirement && <Badge>Not yet read</Badge>}{" "}
        {proposal?.contradiction && <Badge tone="bad">Contradicted</Badge>}
      </h3>
      <p>{proposal?.text ? <Diff before={text} after={proposal.text} /> : text}</p>
      {proposal?.details.map(({ field, before, after }) => (
        <p key={field}>
          <b>{label(field)}: </b>
          <Diff before={before} after={after} />
        </p>
      ))}
      {proposal?.contradiction && <p className="notice warn">{proposal.contradiction}</p>}
      {proposal && (
        <p className="muted">
          {proposal.by} proposes to {proposal.action} it. {proposal.reason}
        </p>
      )}
      {!proposal &&
        changes
          .filter(({ before }) => !before)
          .map(({ summary }) => (
            <p key={summary} className="muted">
              {summary}
            </p>
          ))}
      {changes
        .filter(({ before }) => before)
        .map(({ summary, before, after }) => (
          <details key={summary + before}>
            <summary>{summary}</summary>
            <Diff before={before} after={after ?? ""} />
          </details>
        ))}
      <div className="buttons">
        {ACTIONS.map((action) => {
          const requests = ways[action];
          return (
            requests && (
              <Button
                needs="reviewer"
                key={action}
                className={action === proposal?.action ? "primary" : ""}
                onClick={() => decide(requests)}
              >
                {action === "retire" && !requirement ? "Reject" : LABELS[action]}
              </Button>
            )
          );
        })}
      </div>
      {requirement && proposal?.contradiction && (
        <p className="caption">
          If you keep it, the design must change. Until then, the specification reports the conflict.
        </p>
      )}
    </section>
  );
}
