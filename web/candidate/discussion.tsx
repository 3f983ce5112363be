import { useQuery } from "@tanstack/react-query";
import { isAtLeast } from "../../src/domain/roles.js";
import type { Row } from "../../src/server/api.js";
import { api, ask } from "../connection/api.js";
import { membership } from "../connection/team.js";
import { FormDialog } from "../dialogs/form-dialog.js";
import { Button } from "../parts/button.js";
import { decide, markedSubject, nameOf } from "../state/decisions.js";
import { openDialog } from "../state/navigation.js";
import { formatTime } from "../wording.js";

/** Whom it is assigned to, and the comments on it. Someone who works alone sees it only if there are any. */
export function Discussion({ row: { id, control } }: { row: Row }) {
  const { data } = useQuery({
    queryKey: ["project", "discussion", id],
    queryFn: () => ask(api.discussion.$get({ query: { id } })),
  });
  const { assignments = [], comments = [] } = data ?? {};
  const mayWrite = isAtLeast(membership?.settings.role, "reviewer");
  if (!mayWrite && assignments.length + comments.length === 0) return null;
  return (
    <section className="stack" aria-label="Discussion">
      <div className="spread">
        <h3>Discussion</h3>
        {mayWrite && (
          <>
            <Button className="small" onClick={() => askForAssignee(control)}>
              Assign…
            </Button>
            <Button className="small" onClick={() => askForComment(id)}>
              Comment…
            </Button>
          </>
        )}
      </div>
      {assignments.map(({ on, subject, to }) => (
        <p key={`${on} ${subject}`} className="muted">
          {on === "control" ? `Control ${subject} is assigned` : "Assigned"} to <b>{to}</b>.
        </p>
      ))}
      <ul className="stack">
        {comments.map(({ number, text, by, at }) => (
          <li key={number}>
            <span className="caption">
              <b>{by}</b>, {formatTime(at)}
            </span>
            <p className="quote">{text}</p>
          </li>
        ))}
      </ul>
    </section>
  );
}

function askForAssignee(control: string): void {
  const subject = markedSubject();
  const reviewers = membership?.settings.members.filter(({ role }) => isAtLeast(role, "reviewer")) ?? [];
  const options = (names: string[][]) => names as [string, string][];
  openDialog(
    <FormDialog
      title="Assign"
      fields={{
        what: {
          label: "What",
          value: "candidates",
          options: options([
            ["candidates", nameOf(subject)],
            ...(control ? [["control", `All of control ${control}`]] : []),
          ]),
        },
        person: { label: "To", options: options([...reviewers.map(({ name }) => [name, name]), ["", "Nobody"]]) },
      }}
      action="Assign"
      onConfirm={({ what, person }) => {
        const subjects =
          what === "control"
            ? [{ on: "control" as const, subject: control }]
            : subject.ids.map((id) => ({ subject: id }));
        decide(subjects.map((each) => ({ kind: "assign", ...each, to: person || null })));
      }}
    />,
  );
}

function askForComment(candidate: string): void {
  openDialog(
    <FormDialog
      title={`Comment on ${candidate}`}
      lead="Only the project's members see it. It is not exported."
      fields={{ text: { label: "Comment", rows: 4, required: true } }}
      action="Add comment"
      onConfirm={({ text }) => decide([{ kind: "comment", candidate, text }])}
    />,
  );
}
