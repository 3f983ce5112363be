// The tracking code that ends each issue's description. Jira's export brings it back, so it tells which requirement an
// issue is for, and which state of it was filed, without any record of exports.

import { WORDING_FIELDS } from "../domain/decision.js";
import { digest } from "../domain/digest.js";
import type { Requirement, RetiredRequirement } from "../domain/specification.js";
import { printable } from "../text/plain-text.js";

/** What may have an issue. */
export type Filed = Requirement | RetiredRequirement;

export const isRetired = (requirement: Filed): requirement is RetiredRequirement => "replacedBy" in requirement;

const shortDigest = (...parts: unknown[]): string => digest(printable(parts)).slice(0, 10);

/** Unlike its id, no other project has it. */
export const identityOf = (project: string, { key }: Filed): string => shortDigest(project, key);

/** The identity as a number, which is how Jira's importer knows a row that it has already filed. */
export const externalIdOf = (project: string, requirement: Filed): string =>
  String(Number.parseInt(identityOf(project, requirement), 16));

/** Changes with what an implementer must know. Progress, evidence and votes do not count. */
export function fingerprintOf(requirement: Filed): string {
  if (isRetired(requirement)) return shortDigest(requirement.reason);
  const wording = WORDING_FIELDS.map((field) => requirement[field]);
  const { priority, owner, controls, elements, threats, notes, stale } = requirement;
  return shortDigest(wording, priority, owner, controls, elements, threats, notes, stale.length > 0);
}

export const trackingCodeOf = (project: string, requirement: Filed): string =>
  `reqfuse-${identityOf(project, requirement)}-${fingerprintOf(requirement)}`;

/** The last, since a requirement's own text could quote another. */
export function trackingCodeIn(text: string): { identity: string; fingerprint: string } | undefined {
  const [, identity, fingerprint] = [...text.matchAll(/reqfuse-([\da-f]{10})-([\da-f]{10})/g)].at(-1) ?? [];
  return identity && fingerprint ? { identity, fingerprint } : undefined;
}
