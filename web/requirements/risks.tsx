import { isOverdue } from "../../src/domain/risk.js";
import type { AcceptedRisk, Specification } from "../../src/domain/specification.js";
import { FormDialog } from "../dialogs/form-dialog.js";
import { Badge } from "../parts/badge.js";
import { Button } from "../parts/button.js";
import { decide } from "../state/decisions.js";
import { openDialog } from "../state/navigation.js";
import { formatTime } from "../wording.js";
import { askForRisk } from "./risk-dialog.js";

const MEANINGS = { candidate: "Not made a requirement", requirement: "Not met for now", threat: "Threat" };

export function RiskList({ specification }: { specification: Specification }) {
  const { risks, baseline, systemModel } = specification;
  return (
    <section className="card stack">
      {risks.length === 0 && (
        <p className="muted">No accepted risks. You can accept a risk on a candidate, a requirement or a threat.</p>
      )}
      <ul className="entries">
        {risks.map((risk) => (
          <li key={risk.id} className="stack" aria-label={risk.id}>
            <h3>
              <span className="id">{risk.id}</span> {MEANINGS[risk.on]}
            </h3>
            <p className="statement">{risk.text}</p>
            <RiskTerms risk={risk} specification={specification} />
          </li>
        ))}
      </ul>
      {!baseline && systemModel.threats.length > 0 && (
        <Button needs="approver" onClick={() => askForThreat(specification)}>
          Accept a threat's risk
        </Button>
      )}
    </section>
  );
}

function askForThreat({ systemModel: { threats } }: Specification): void {
  const titles = new Map(threats.map(({ id, title }) => [id, title]));
  openDialog(
    <FormDialog
      title="Accept a threat's risk"
      fields={{ threat: { label: "Threat", value: threats[0]?.id, options: [...titles] } }}
      action="Next"
      onConfirm={({ threat }) => askForRisk(threat, titles.get(threat) ?? "")}
    />,
  );
}

export function RiskTerms({ risk, specification: { baseline } }: { risk: AcceptedRisk; specification: Specification }) {
  const { id, text, reason, owner, reviewBy, by, at } = risk;
  return (
    <div className="notice stack">
      <p>{reason}</p>
      <div className="spread">
        <p className="caption">
          {isOverdue(risk, baseline?.at ?? new Date().toISOString()) && <Badge tone="bad">Overdue</Badge>} {owner} is to
          review it by {reviewBy}. Accepted by {by}, {formatTime(at)}.
        </p>
        {!baseline && (
          <>
            <Button needs="approver" className="small" onClick={() => askForRisk(id, text, { reason, owner })}>
              Renew
            </Button>
            <Button
              needs="approver"
              className="quiet small"
              onClick={() => decide([{ kind: "close-risk", subject: id }])}
            >
              End acceptance
            </Button>
          </>
        )}
      </div>
    </div>
  );
}
