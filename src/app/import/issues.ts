import { isDeepStrictEqual } from "node:util";
import { groupBy } from "../../domain/collections.js";
import { issueText, type LinkedIssue } from "../../domain/tracker-issue.js";
import { formatList, plural } from "../../domain/wording.js";
import { filedIssueWriter } from "../../export/jira-file.js";
import { fingerprintOf } from "../../export/jira-tracking.js";
import { DEFAULT_METHOD } from "../../fusion/methods.js";
import type { DecisionRequest } from "../../review/decision.js";
import { linkedIssues } from "../../review/issues.js";
import type { Store } from "../../store/store.js";
import { clip, printable } from "../../text/plain-text.js";
import { recordDecisions } from "../project/decisions.js";
import { loadState } from "../project/load-state.js";
import { specificationOf } from "../project/specification.js";
import type { Taken } from "./files.js";
import { filedFingerprint, GROUNDS, issueMatcher, type Match, type Refusal } from "./issue-matching.js";
import type { ExportedIssue, ImportedIssues } from "./readers/jira-export.js";

type Matched = Match & { issue: ExportedIssue };

/** Of several issues for one requirement, the surest match is kept, and then the oldest: the others are its copies. */
const bestFirst = (a: Matched, b: Matched): number =>
  GROUNDS.indexOf(a.ground) - GROUNDS.indexOf(b.ground) ||
  Number(a.issue.id) - Number(b.issue.id) ||
  a.issue.key.localeCompare(b.issue.key, "en", { numeric: true });

/** What the export has no column for stays as it was. */
function linkFor(issue: ExportedIssue, fingerprint: string | null, before?: LinkedIssue): LinkedIssue {
  const field = (name: "id" | "type" | "summary" | "status" | "resolution"): string | null =>
    clip(issue[name] ?? before?.[name] ?? "", 255) || null;
  const [status, resolution] = [field("status"), field("resolution")];
  const isResolved = resolution !== "Unresolved" && (issue.resolution !== undefined || status === before?.status);
  return {
    ...{ key: issue.key, id: field("id"), type: field("type"), summary: field("summary") },
    ...{ status, resolution: isResolved ? resolution : null, fingerprint },
  };
}

/** Links each issue to its requirement, with its status. Every row that is not applied is reported. */
export function storeIssues(
  store: Store,
  { issues }: ImportedIssues,
  { path, by }: { path: string; by?: string },
): Taken {
  const state = loadState(store);
  const specification = printable(specificationOf(store, state, DEFAULT_METHOD));
  const links = linkedIssues(state.review);
  const [matchOf, issueFor] = [issueMatcher(specification, links), filedIssueWriter(specification)];
  const applied = new Map<ExportedIssue, string>();
  const leftOut = new Map<ExportedIssue, Refusal>();
  const matches = issues.flatMap((issue): Matched[] => {
    const match = matchOf(issue);
    if ("ground" in match) return [{ ...match, issue }];
    leftOut.set(issue, match);
    return [];
  });

  const requests: DecisionRequest[] = [];
  const kept = new Map<string, string>();
  const keys = new Set<string>();
  for (const { issue, requirement, ground } of matches.sort(bestFirst)) {
    const { id } = requirement;
    const before = links.get(id);
    const rival = kept.get(id) ?? (ground === "link" ? undefined : before?.key);
    if (keys.has(issue.key)) leftOut.set(issue, { reason: "Another row has the same key." });
    else if (rival)
      leftOut.set(issue, {
        reason: `${id} already has the issue ${rival}. To use this one instead, link it by hand.`,
        needsAPerson: true,
      });
    else {
      const link = linkFor(
        issue,
        filedFingerprint(issue, { requirement, present: issueFor(requirement), before }),
        before,
      );
      if (!isDeepStrictEqual(link, before)) requests.push({ kind: "link-issue", requirement: id, issue: link });
      const isCurrent = link.fingerprint === fingerprintOf(requirement);
      applied.set(issue, `${id} is ${issueText(link)}${isCurrent ? "" : ". The next export updates it"}`);
      kept.set(id, issue.key);
      keys.add(issue.key);
    }
  }
  if (requests.length > 0) recordDecisions(store, state, requests, { by });

  const rows = issues.map((issue) => ({
    ...{ place: issue.place, id: issue.key, text: issue.summary ?? "" },
    result: applied.get(issue) ?? `Left out. ${leftOut.get(issue)?.reason}`,
  }));
  const lines = (needsAPerson: boolean): string[] =>
    Array.from(
      groupBy(
        [...leftOut].filter(([, refusal]) => Boolean(refusal.needsAPerson) === needsAPerson),
        ([, { reason }]) => reason,
      ),
      ([reason, entries]) =>
        `${path}: left out ${formatList(entries.map(([{ key, place }]) => key || place))}. ${reason}`,
    );
  const linked = `${path}: linked ${plural(applied.size, "issue")}, with ${plural(requests.length, "change")}.`;
  return { rows, changed: [], problems: lines(true), notes: [linked, ...lines(false)] };
}
