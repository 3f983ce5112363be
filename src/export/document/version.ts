import { approverName, type Baseline } from "../../domain/baseline.js";
import { dayOf } from "../summary.js";

/** Such as "Version 1.0" and "Draft of 2026-03-04". */
export const versionName = (baseline: Baseline | null, updatedAt: string): string =>
  baseline ? `Version ${baseline.name}` : `Draft of ${dayOf(updatedAt)}`;

export const approvers = ({ approvals }: Baseline): string[] =>
  approvals.map((approval) => `${approverName(approval)} (${approval.role}) on ${dayOf(approval.at)}`);
