import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { blanksIn } from "../../src/domain/blanks.js";
import { unique } from "../../src/domain/collections.js";
import { WORDING_FIELDS } from "../../src/domain/decision.js";
import type { CandidateDetail } from "../../src/server/api.js";
import { revisionOf } from "../connection/revisions.js";
import { Button } from "../parts/button.js";
import { decideOn, type Subject } from "../state/decisions.js";
import { parametersQuery } from "../state/details.js";
import { closeDialog, openDialog } from "../state/navigation.js";
import { ConfirmDialog } from "./dialog.js";
import { Field } from "./field.js";
import { SameMeaning } from "./same-meaning.js";

/** The fields are filled in from the detail, which may have been fetched before the rest of the screen. */
export function askForEdit(detail: CandidateDetail, subject: Subject): void {
  const { revision = 0, text } = subject.seen.get(detail.id) ?? {};
  const seen = new Map([[detail.id, { revision: Math.min(revision, revisionOf(detail) ?? revision), text }]]);
  openDialog(<Editor detail={detail} subject={{ ...subject, seen }} />);
}

const FIELDS = {
  text: { label: "Wording", rows: 4, required: true, checksWording: true as const },
  title: { label: "Title" },
  rationale: { label: "Why it is needed", rows: 2 },
  verification: { label: "How to verify it", rows: 2 },
};

/** It edits the template, in which each link to a parameter stands as [[name]]. An emptied field is cleared. */
function Editor({ detail, subject }: { detail: CandidateDetail; subject: Subject }) {
  const { id, requirement, status, template } = detail;
  const [wording, setWording] = useState(template);
  const [sameMeaning, setSameMeaning] = useState(false);
  const [reason, setReason] = useState("");
  const changed = WORDING_FIELDS.filter((field) => (wording[field] ?? "").trim() !== (template[field] ?? "").trim());
  const edits = { ...Object.fromEntries(changed.map((field) => [field, wording[field]])), template: true, sameMeaning };
  const disabled = !wording.text.trim();
  const accepted = status === "accepted";

  function save(): void {
    if (changed.length > 0) decideOn(subject, { kind: "edit", ...edits, reason: reason.trim() || undefined });
  }

  return (
    <ConfirmDialog
      title={`Edit ${requirement ?? id}`}
      action={accepted ? "Save" : "Accept"}
      disabled={disabled}
      onConfirm={accepted ? save : () => decideOn(subject, { kind: "accept", ...edits })}
      extra={
        !accepted && (
          <Button
            disabled={disabled}
            onClick={() => {
              closeDialog();
              save();
            }}
          >
            Save without accepting
          </Button>
        )
      }
    >
      {WORDING_FIELDS.map((field) => (
        <Field
          key={field}
          {...FIELDS[field]}
          value={wording[field] ?? ""}
          onChange={(text) => setWording({ ...wording, [field]: text })}
        />
      ))}
      <Links before={namesIn(template)} now={namesIn(wording)} />
      {accepted && <Field label="Reason for the change (exported)" value={reason} onChange={setReason} />}
      {status !== "open" && changed.includes("text") && <SameMeaning checked={sameMeaning} onChange={setSameMeaning} />}
    </ConfirmDialog>
  );
}

const namesIn = (wording: CandidateDetail["template"]): string[] =>
  unique(WORDING_FIELDS.flatMap((field) => blanksIn(wording[field] ?? "")));

function Links({ before, now }: { before: string[]; now: string[] }) {
  const names = unique([...before, ...now]);
  const { data: parameters } = useQuery({ ...parametersQuery, enabled: names.length > 0 });
  if (names.length === 0)
    return <p className="caption">Write [[a name]] for a value that several requirements share.</p>;
  return (
    <ul className="caption" aria-label="Links to parameters">
      {names.map((name) => {
        const { value, label = name } = parameters?.find((parameter) => parameter.name === name) ?? {};
        return (
          <li key={name}>
            <mark className="linked">[[{label}]]</mark>{" "}
            {now.includes(name)
              ? parameters && (value ? `reads “${value}”` : "is a blank")
              : "will no longer be linked"}
          </li>
        );
      })}
    </ul>
  );
}
