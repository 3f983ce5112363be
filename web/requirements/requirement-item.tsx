import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { Requirement, Specification } from "../../src/domain/specification.js";
import { namesIn } from "../../src/domain/system-model.js";
import { joined } from "../../src/text/plain-text.js";
import { openDoubts } from "../../src/text/wording-doubts.js";
import { Badge } from "../parts/badge.js";
import { Button } from "../parts/button.js";
import { Doubts } from "../parts/doubts.js";
import { Wording } from "../parts/text.js";
import { decide } from "../state/decisions.js";
import { detailQuery } from "../state/details.js";
import { formatTime, label } from "../wording.js";
import { RequirementActions } from "./actions.js";
import { EvidenceList, VerificationBadge } from "./evidence.js";
import { RiskTerms } from "./risks.js";

interface Props {
  requirement: Requirement;
  specification: Specification;
}

export function RequirementItem({ requirement, specification }: Props) {
  const { id, candidate, title, text, priority, prioritySetBy, owner, stale } = requirement;
  const [open, setOpen] = useState(false);
  const editable = specification.baseline === null;
  const risk = specification.risks.find((each) => each.on === "requirement" && each.id === id);
  return (
    <li className="stack" aria-label={id}>
      <div className="spread">
        <h3>
          <span className="id">{id}</span> {title}
        </h3>
        <Button className="quiet small" aria-expanded={open} onClick={() => setOpen(!open)}>
          {open ? "Less" : editable ? "Details and actions" : "Details"}
        </Button>
      </div>
      <p className="statement">
        <Wording text={text} />
      </p>
      <div className="chips">
        {priority && (
          <Badge
            tone={prioritySetBy ? "info" : "plain"}
          >{`${label(priority)} priority${prioritySetBy ? "" : ", suggested"}`}</Badge>
        )}
        {owner && <Badge tone="info">{owner}</Badge>}
        <VerificationBadge status={requirement.verificationStatus} />
        {risk && <Badge tone="warn">Risk accepted</Badge>}
        {requirement.conflict && <Badge tone="bad">Conflicts with the design</Badge>}
        {stale.length > 0 && <Badge tone="warn">Stale</Badge>}
      </div>
      <Doubts doubts={openDoubts(requirement)}>
        {editable && (
          <Button
            needs="reviewer"
            className="small"
            onClick={() => decide([{ kind: "keep-wording", candidate, seenText: text }])}
          >
            Keep the wording
          </Button>
        )}
      </Doubts>
      {open && (
        <>
          <Details requirement={requirement} specification={specification} />
          {risk && <RiskTerms risk={risk} specification={specification} />}
          <EvidenceList requirement={requirement} editable={editable} />
          {editable && <PrivateNotes candidate={candidate} />}
          {editable && <RequirementActions requirement={requirement} />}
        </>
      )}
    </li>
  );
}

function PrivateNotes({ candidate }: { candidate: string }) {
  const notes = useQuery(detailQuery(candidate)).data?.notes ?? [];
  return notes
    .filter(({ inDocument }) => !inDocument)
    .map(({ text, by, at }) => (
      <p key={at + text} className="quote">
        {text}{" "}
        <span className="caption">
          Private. {by}, {formatTime(at)}
        </span>
      </p>
    ));
}

function Details({ requirement, specification: { systemModel } }: Props) {
  const { priorityReason, prioritySetBy, wordingKeptBy } = requirement;
  const nameOf = namesIn(systemModel);
  const details = {
    Why: requirement.rationale,
    Verification: requirement.verification,
    Priority: joined(
      [
        prioritySetBy && `Set by ${prioritySetBy}.`,
        priorityReason?.source === "model" && "A model's reason:",
        priorityReason?.text,
      ],
      " ",
    ),
    Controls: requirement.controls.join(", "),
    Elements: requirement.elements.map(nameOf).join(", "),
    Threats: requirement.threats.map(nameOf).join("; "),
    Notes: requirement.notes.join("\n"),
    Conflict: requirement.conflict?.text ?? "",
    Stale: requirement.stale.join("; "),
    Accepted: joined(
      [
        `By ${requirement.acceptedBy}, ${formatTime(requirement.acceptedAt)}.`,
        wordingKeptBy && `${wordingKeptBy} kept the wording.`,
      ],
      " ",
    ),
  };
  return (
    <dl className="terms">
      {Object.entries(details).map(
        ([name, value]) =>
          value && (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
