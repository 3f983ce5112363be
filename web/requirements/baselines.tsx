import { useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { approvalStatus, approverName, type Baseline, isApproved } from "../../src/domain/baseline.js";
import type { Specification } from "../../src/domain/specification.js";
import { describeCounts, describeUnsettled } from "../../src/review/describe-baseline.js";
import { api, ask } from "../connection/api.js";
import { may } from "../connection/team.js";
import { Field } from "../dialogs/field.js";
import { FormDialog } from "../dialogs/form-dialog.js";
import { Badge } from "../parts/badge.js";
import { Button } from "../parts/button.js";
import { ErrorNotice } from "../parts/states.js";
import { decide } from "../state/decisions.js";
import { formatsQuery, overviewQuery } from "../state/details.js";
import { sync } from "../state/live.js";
import { openDialog, setQuery } from "../state/navigation.js";
import { useOutbox } from "../state/outbox.js";
import { currentUser } from "../state/user.js";
import { formatTime } from "../wording.js";
import { Download } from "./download.js";

export const BaselineList = ({ specification: { revisions } }: { specification: Specification }) => (
  <>
    {may("reviewer") && <NewBaseline />}
    {revisions
      .map((baseline, index) => (
        <BaselineCard key={baseline.name} baseline={baseline} previous={revisions[index - 1]}>
          <Button className="small" onClick={() => setQuery({ view: "", baseline: baseline.name })}>
            Read
          </Button>
        </BaselineCard>
      ))
      .reverse()}
  </>
);

const UnsettledList = ({ lines, lead }: { lines: string[]; lead: string }) =>
  lines.length > 0 && (
    <p className="notice warn">
      <b>{lead}:</b> {lines.join("; ")}.
    </p>
  );

function NewBaseline() {
  const [name, setName] = useState("");
  const [summary, setSummary] = useState("");
  const unsettled = useQuery(overviewQuery).data?.status.unsettled;
  // It would lack the decisions that are still on their way.
  const unsaved = useOutbox(({ waiting }) => waiting.length > 0);
  const freezing = useMutation({
    mutationFn: () => ask(api.baselines.$post({ json: { name, summary, by: currentUser() } })),
    onSuccess() {
      setName("");
      setSummary("");
      return sync();
    },
  });
  return (
    <section className="card stack">
      <h2>New baseline</h2>
      <p className="muted">It freezes the specification as it is now, and cannot be changed or undone.</p>
      <div className="fields">
        <Field label="Name" value={name} onChange={setName} />
        <Field label="Summary" value={summary} onChange={setSummary} />
      </div>
      {unsettled && <UnsettledList lines={describeUnsettled(unsettled)} lead="It will list these as outstanding" />}
      <ErrorNotice error={freezing.error} />
      <Button
        className="primary"
        disabled={!name.trim() || unsaved || freezing.isPending}
        onClick={() => freezing.mutate()}
      >
        Freeze
      </Button>
    </section>
  );
}

function askForApproval({ name: baseline, unsettled }: Baseline): void {
  openDialog(
    <FormDialog
      title={`Approve ${baseline}`}
      lead={
        <div className="stack">
          <p>Its exports will name you as {currentUser()}, with your role and today's date.</p>
          <UnsettledList lines={describeUnsettled(unsettled)} lead="Outstanding" />
        </div>
      }
      fields={{ role: { label: "Your role", required: true } }}
      action="Approve"
      // A baseline never changes, so no decision that this tab has yet to see can be in the way.
      onConfirm={({ role }) => decide([{ kind: "approve", baseline, role }], Number.MAX_SAFE_INTEGER)}
    />,
  );
}

interface CardProps {
  baseline: Baseline;
  previous: Baseline | undefined;
  /** Further buttons. */
  children?: ReactNode;
}

export function BaselineCard({ baseline, previous, children }: CardProps) {
  const { name, author, at, summary, approvals, unsettled } = baseline;
  const formats = useQuery(formatsQuery).data?.exports.filter(({ takes }) => takes.includes("baseline")) ?? [];
  return (
    <section className="card stack" aria-label={`Baseline ${name}`}>
      <div className="spread">
        <h2>Baseline {name}</h2>
        <Badge tone={isApproved(baseline) ? "good" : "warn"}>{approvalStatus(baseline)}</Badge>
      </div>
      {summary && <p>{summary}</p>}
      <p className="muted">
        {author}, {formatTime(at)}. {describeCounts(baseline)}.
      </p>
      <UnsettledList lines={describeUnsettled(unsettled)} lead="Outstanding" />
      {approvals.map((approval) => (
        <p key={`${approval.name} ${approval.role}`}>
          Approved by <b>{approverName(approval)}</b> as {approval.role}, {formatTime(approval.at)}
        </p>
      ))}
      <div className="buttons">
        <Button needs="approver" className="small" onClick={() => askForApproval(baseline)}>
          Approve…
        </Button>
        {children}
        {previous && (
          <Button className="small" onClick={() => setQuery({ view: "compare", from: previous.name, to: name })}>
            What changed
          </Button>
        )}
        <Download
          name={name}
          formats={formats}
          fetch={(format) => api.export.$get({ query: { format, baseline: name } })}
        />
      </div>
    </section>
  );
}
