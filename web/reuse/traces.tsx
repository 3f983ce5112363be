import { plural } from "../../src/domain/wording.js";
import type { CandidateDetail, ControlAccount } from "../../src/server/api.js";
import { FormDialog } from "../dialogs/form-dialog.js";
import { Badge } from "../parts/badge.js";
import { Button } from "../parts/button.js";
import { ControlText } from "../parts/text.js";
import { WordingList } from "../parts/wording-list.js";
import { decide, decideOn, nameOf, type Subject, selectedSubject } from "../state/decisions.js";
import { useLive } from "../state/live.js";
import { openDialog } from "../state/navigation.js";
import { useQueueView } from "../state/queue-view.js";

function askForTrace({ id: candidate, requirement, text: seenText }: CandidateDetail): void {
  const controls = useLive.getState().queue?.controls ?? [];
  const options = controls.map(({ id, title, text }): [string, string] => [id, `${id}  ${title ?? text.slice(0, 70)}`]);
  const extents: [string, string][] = [
    ["full", "The whole control"],
    ["partial", "Part of the control"],
  ];
  openDialog(
    <FormDialog
      title={`Trace ${requirement} to a control`}
      lead={seenText}
      fields={{
        control: { label: "Control", options: [["", "Choose one"], ...options], required: true },
        extent: { label: "It meets", value: "full", options: extents },
        reason: { label: "Reason" },
      }}
      action="Trace"
      onConfirm={({ control, extent, reason }) =>
        decide([
          { kind: "trace", candidate, seenText, control, partial: extent === "partial", reason: reason || undefined },
        ])
      }
    />,
  );
}

export function askForPlatform(subject: Subject, value?: string): void {
  openDialog(
    <FormDialog
      title={`Who meets ${nameOf(subject)}?`}
      lead={subject.bulk && <WordingList ids={subject.ids} />}
      fields={{ from: { label: "Shared platform (empty if this system must meet it)", value } }}
      action="Save"
      onConfirm={({ from }) => decideOn(subject, { kind: "inherit", from })}
    />,
  );
}

export const InheritedButton = ({ detail }: { detail: CandidateDetail }) => (
  <Button
    needs="reviewer"
    className={detail.inheritedFrom ? "small" : "quiet small"}
    onClick={() => askForPlatform(selectedSubject(), detail.inheritedFrom ?? detail.source?.inheritedFrom)}
  >
    <span className="cut">{detail.inheritedFrom ? `Inherited from ${detail.inheritedFrom}` : "Mark as inherited"}</span>
  </Button>
);

/** The controls that a requirement traces to. */
export function Traces({ detail }: { detail: CandidateDetail }) {
  const { id: candidate, text: seenText, requirement, controls, partialControls } = detail;
  if (!requirement) return null;
  return (
    <section className="stack" aria-label="Trace">
      <div className="spread">
        <h3>Traces to {plural(controls.length, "control")}</h3>
        <Button needs="reviewer" className="quiet small" onClick={() => askForTrace(detail)}>
          Trace to a control
        </Button>
      </div>
      {controls.map(({ id: control, title, text }) => (
        <div key={control} className="spread">
          <p className="cut" title={text}>
            <b className="id">{control}</b> {partialControls.includes(control) && <Badge>In part</Badge>}{" "}
            {title ?? text}
          </p>
          <Button
            needs="reviewer"
            className="quiet small"
            aria-label={`Untrace from ${control}`}
            onClick={() => decide([{ kind: "untrace", candidate, seenText, control }])}
          >
            Untrace
          </Button>
        </div>
      ))}
    </section>
  );
}

export function askIfCovered({ id: control, text, partial: requirements = [] }: ControlAccount): void {
  const parts = useQueueView.getState().accepted.filter(({ requirement }) => requirements.includes(requirement ?? ""));
  openDialog(
    <FormDialog
      title={`Do these together cover ${control}?`}
      lead={
        <div className="stack">
          <p className="control-text">
            <ControlText text={text} />
          </p>
          <WordingList ids={parts.map(({ id }) => id)} />
        </div>
      }
      fields={{ reason: { label: "Reason", rows: 2 } }}
      action="It is covered"
      onConfirm={({ reason }) => decide([{ kind: "covered", control, requirements, reason: reason || undefined }])}
    />,
  );
}
