// The decisions that tie a requirement to its issue in a tracker. An import of Jira's export makes them too.

import { ReqfuseError } from "../../domain/errors.js";
import { ISSUE_KEY, issueText, type LinkedIssue } from "../../domain/tracker-issue.js";
import type { Fields } from "../decision-fields.js";
import type { DecisionKind } from "../decision-kind.js";
import { canonicalId, isRequirementId } from "../ids.js";
import { linkedIssues } from "../issues.js";
import { candidateNamed, type State } from "../state.js";

/** A retired requirement's id stands for itself, though it may lead to another's candidate. */
function requirementNamed(state: State, name: string): string {
  if (isRequirementId(name) && state.review.find(name)) return canonicalId(name);
  const { id, requirement } = candidateNamed(state, name);
  if (requirement) return requirement;
  throw new ReqfuseError(`${id} has never been a requirement, so it has no issue.`, { candidate: id });
}

const subjects = ({ requirement }: { requirement: string }): string[] => [`issue of ${requirement}`];

function linkFields({ z, id, prose }: Fields) {
  const known = prose.nullable().optional();
  return {
    requirement: id,
    issue: z.strictObject({
      key: id.trim().toUpperCase().regex(ISSUE_KEY, "must be an issue key, such as SEC-12"),
      ...{ status: known, resolution: known, id: known, type: known, summary: known, fingerprint: known },
    }),
  };
}

/** By issue key, the requirement that it was last linked to. */
const lastLinked = () => new Map<string, string>();

const UNKNOWN = { status: null, resolution: null, id: null, type: null, summary: null, fingerprint: null };

export const linkIssue: DecisionKind<typeof linkFields, { issue: LinkedIssue }> = {
  fields: linkFields,
  isRemark: true,
  check(state, request) {
    const requirement = requirementNamed(state, request.requirement);
    const issues = linkedIssues(state.review);
    const { key } = request.issue;
    const other = state.review.stateOf(lastLinked).get(key);
    if (other && other !== requirement && issues.get(other)?.key === key)
      throw new ReqfuseError(`${key} is the issue of ${other}. Unlink it there first.`, { code: "conflict" });
    const before = issues.get(requirement);
    return { requirement, issue: { ...(before?.key === key ? before : UNKNOWN), ...request.issue } as LinkedIssue };
  },
  subjects,
  apply(review, { requirement, issue }) {
    linkedIssues(review).set(requirement, issue);
    review.stateOf(lastLinked).set(issue.key, requirement);
  },
  describe: ({ requirement, issue }) => `Linked ${requirement} to ${issueText(issue)}`,
};

const unlinkFields = ({ id }: Fields) => ({ requirement: id });

/** For an issue that was deleted. The next export files the requirement anew. */
export const unlinkIssue: DecisionKind<typeof unlinkFields, { issueKey: string }> = {
  fields: unlinkFields,
  isRemark: true,
  check(state, request) {
    const requirement = requirementNamed(state, request.requirement);
    const issue = linkedIssues(state.review).get(requirement);
    if (issue) return { requirement, issueKey: issue.key };
    throw new ReqfuseError(`${requirement} is linked to no issue.`, { code: "not-found" });
  },
  subjects,
  apply: (review, { requirement }) => linkedIssues(review).delete(requirement),
  describe: ({ requirement, issueKey }) => `Unlinked ${requirement} from ${issueKey}`,
};
