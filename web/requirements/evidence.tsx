import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import {
  type Evidence,
  type EvidenceResult,
  VERIFICATION_LABELS,
  type VerificationStatus,
} from "../../src/domain/evidence.js";
import type { Requirement } from "../../src/domain/specification.js";
import { sourceOf } from "../../src/review/evidence.js";
import { ConfirmDialog } from "../dialogs/dialog.js";
import { Field } from "../dialogs/field.js";
import { Badge, type Tone } from "../parts/badge.js";
import { Button } from "../parts/button.js";
import { Problem } from "../parts/states.js";
import { decide, decideOn, type Subject } from "../state/decisions.js";
import { formatTime, label } from "../wording.js";

const TONES: Record<VerificationStatus | EvidenceResult, Tone> = {
  verified: "good",
  passed: "good",
  failed: "bad",
  outdated: "warn",
  unverified: "plain",
  skipped: "plain",
};

export const VerificationBadge = ({ status }: { status: VerificationStatus }) => (
  <Badge tone={TONES[status]}>{VERIFICATION_LABELS[status]}</Badge>
);

export const EvidenceList = ({
  requirement: { candidate, evidence },
  editable,
}: {
  requirement: Requirement;
  editable: boolean;
}) =>
  evidence.length > 0 && (
    <ul className="stack" aria-label="Evidence">
      {evidence.map((each) => (
        <li key={`${sourceOf(each)} ${each.version} ${each.current}`} className="spread">
          <p>
            <Badge tone={each.current ? TONES[each.result] : "plain"}>{label(each.result)}</Badge>{" "}
            <Source evidence={each} />{" "}
            <span className="caption">
              {each.by}, {formatTime(each.at)}
              {!each.current && ", for an earlier wording"}
            </span>
          </p>
          {editable && (
            <Button
              needs="reviewer"
              className="quiet small"
              onClick={() => decide([{ kind: "withdraw-evidence", candidate, source: sourceOf(each) }])}
            >
              Withdraw
            </Button>
          )}
        </li>
      ))}
    </ul>
  );

const Source = ({ evidence: { test, link, file } }: { evidence: Evidence }) => (
  <>
    {test}{" "}
    {link && (
      <a href={link} target="_blank" rel="noreferrer">
        {link}
      </a>
    )}{" "}
    {file && <span title={`SHA-256 ${file.sha256}`}>{test || link ? `(${file.name})` : file.name}</span>}
  </>
);

async function nameAndDigest(file: File): Promise<NonNullable<Evidence["file"]>> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await file.arrayBuffer()));
  return { name: file.name, sha256: Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") };
}

export function EvidenceDialog({ requirement, subject }: { requirement: Requirement; subject: Subject }) {
  const [result, setResult] = useState("passed");
  const [typed, setTyped] = useState("");
  const chosen = useMutation({ mutationFn: nameAndDigest });
  const link = typed.trim() || undefined;
  return (
    <ConfirmDialog
      title={`Evidence for ${requirement.id}`}
      action="Record"
      disabled={chosen.isPending || (link ? !/^https?:\/\/\S+$/i.test(link) : !chosen.data)}
      onConfirm={() =>
        decideOn(subject, { kind: "evidence", result: result as EvidenceResult, link, file: chosen.data })
      }
    >
      <p className="muted">{requirement.text}</p>
      <Field label="Link, starting with https://" value={typed} onChange={setTyped} />
      <label className="field">
        Or a file (only its name and hash are stored)
        <input
          type="file"
          onChange={({ target }) => (target.files?.[0] ? chosen.mutate(target.files[0]) : chosen.reset())}
        />
      </label>
      {chosen.error && <Problem>The file could not be read.</Problem>}
      <Field
        label="Result"
        value={result}
        options={[
          ["passed", "Passed"],
          ["failed", "Failed"],
        ]}
        onChange={setResult}
      />
      <p className="caption">To add a JUnit XML report, use the Import page.</p>
    </ConfirmDialog>
  );
}
