import type { ReactNode } from "react";
import { shownStatus } from "../../src/review/candidate.js";
import type { Priority, Row, Status } from "../../src/server/api.js";
import { label } from "../wording.js";

export type Tone = "plain" | "good" | "bad" | "warn" | "info";

export const Badge = ({ tone = "plain", children }: { tone?: Tone; children: ReactNode }) => (
  <span className={`badge ${tone}`}>{children}</span>
);

const TONES: Record<Status | "retired", Tone> = {
  open: "plain",
  accepted: "good",
  rejected: "bad",
  retired: "plain",
  deferred: "warn",
  duplicate: "plain",
  "risk-accepted": "warn",
};

/** Nothing for a candidate that is simply open. */
export function StatusBadges({ row }: { row: Row }) {
  const { requirement, stale, section, reused } = row;
  const status = shownStatus(row);
  return (
    <>
      {status !== "open" && <Badge tone={TONES[status]}>{requirement ?? label(status)}</Badge>}
      {status === "open" && section !== "main" && section !== "deferred" && <Badge tone="info">{label(section)}</Badge>}
      {reused && status === "open" && (
        <Badge tone={reused.fits === false ? "warn" : "info"}>{reused.fits === false ? "May not fit" : "Reused"}</Badge>
      )}
      {stale && <Badge tone="warn">Stale</Badge>}
    </>
  );
}

const SEVERITIES: Record<Priority, Tone> = { critical: "bad", high: "warn", medium: "plain", low: "plain" };

export const SeverityBadge = ({ level }: { level: Priority | null }) =>
  level && <Badge tone={SEVERITIES[level]}>{label(level)} risk</Badge>;
