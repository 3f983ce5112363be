import type { LinkedIssue, TrackerIssue } from "../domain/tracker-issue.js";
import type { Review } from "./review.js";

const noIssues = () => new Map<string, LinkedIssue>();

/** By requirement id. A requirement keeps its issue when it is retired. */
export const linkedIssues = (review: Review): Map<string, LinkedIssue> => review.stateOf(noIssues);

export function issueOf(review: Review, requirement: string | undefined): TrackerIssue | undefined {
  const issue = linkedIssues(review).get(requirement ?? "");
  return issue && { key: issue.key, status: issue.status, resolution: issue.resolution };
}
