import fc from "fast-check";
import { expect, test } from "vitest";
import { jiraRows } from "../../../test/support/jira.js";
import { anySpecification } from "../../../test/support/specification.js";
import { filedIssueWriter, writeJira } from "../../export/jira-file.js";
import { fingerprintOf } from "../../export/jira-tracking.js";
import { printable } from "../../text/plain-text.js";
import { filedFingerprint, issueMatcher } from "./issue-matching.js";

test.each([true, false])("whatever its text, a filed issue is known again as up to date (description: %s)", (whole) => {
  const property = fc.property(anySpecification.map(printable), (specification) => {
    const [matchOf, issueFor] = [issueMatcher(specification, new Map()), filedIssueWriter(specification)];
    for (const [index, { Summary, Description }] of jiraRows(writeJira(specification)).entries()) {
      const requirement = specification.requirements[index];
      // No decision leaves a wording blank.
      if (!(requirement.title || requirement.text).trim()) continue;
      const issue = { key: "SEC-1", summary: Summary.trim(), description: whole ? Description : undefined };
      expect(matchOf(issue).requirement).toBe(requirement);
      expect(filedFingerprint(issue, { requirement, present: issueFor(requirement) })).toBe(fingerprintOf(requirement));
    }
  });
  fc.assert(property);
});
