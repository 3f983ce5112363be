import type { Role } from "../../src/domain/roles.js";
import type { Requirement } from "../../src/domain/specification.js";
import { askForEdit } from "../dialogs/editor.js";
import { FetchingDialog } from "../dialogs/fetching.js";
import { FormDialog } from "../dialogs/form-dialog.js";
import { askForNote, askForPlanning } from "../dialogs/forms.js";
import { Button } from "../parts/button.js";
import { decideOn, type Subject } from "../state/decisions.js";
import { openDialog, showCandidate } from "../state/navigation.js";
import { revisionShown } from "../state/shown.js";
import { EvidenceDialog } from "./evidence.js";
import { RewordDialog } from "./reword-dialog.js";
import { askForRisk } from "./risk-dialog.js";

/** The requirement as it is on screen now. */
const subjectOf = ({ candidate, text }: Requirement): Subject => ({
  ids: [candidate],
  seen: new Map([[candidate, { text, revision: revisionShown() }]]),
  bulk: false,
});

function askForRetirement(requirement: Requirement, subject: Subject): void {
  openDialog(
    <FormDialog
      title={`Retire ${requirement.id}`}
      lead={requirement.text}
      fields={{ reason: { label: "Reason (exported)", rows: 2, required: true } }}
      action="Retire"
      onConfirm={({ reason }) => decideOn(subject, { kind: "retire", reason })}
    />,
  );
}

const ACTIONS: Record<string, (requirement: Requirement, subject: Subject) => void> = {
  Edit: ({ candidate }, subject) =>
    openDialog(<FetchingDialog id={candidate} onArrival={(detail) => askForEdit(detail, subject)} />),
  "Ask a model to reword": (requirement) => openDialog(<RewordDialog requirement={requirement} />),
  "Priority and owner": (_, subject) => askForPlanning(subject),
  "Add evidence": (requirement, subject) => openDialog(<EvidenceDialog requirement={requirement} subject={subject} />),
  "Accept the risk": ({ id, text }) => askForRisk(id, text, { seenText: text }),
  Note: (_, subject) => askForNote(subject),
  Retire: askForRetirement,
  "Drafts and history": ({ candidate }) => showCandidate(candidate),
};

/** The others take a reviewer. */
const NEEDS: Record<string, Role> = { "Accept the risk": "approver", "Drafts and history": "viewer" };

export const RequirementActions = ({ requirement }: { requirement: Requirement }) => (
  <div className="buttons">
    {Object.entries(ACTIONS).map(([name, act]) => (
      <Button
        key={name}
        needs={NEEDS[name] ?? "reviewer"}
        className="small"
        onClick={() => act(requirement, subjectOf(requirement))}
      >
        {name}
      </Button>
    ))}
  </div>
);
