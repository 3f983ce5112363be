import { issueText, type TrackerIssue } from "../../src/domain/tracker-issue.js";
import { may } from "../connection/team.js";
import { FormDialog } from "../dialogs/form-dialog.js";
import { Button } from "../parts/button.js";
import { decide } from "../state/decisions.js";
import { openDialog } from "../state/navigation.js";

function askForIssue(requirement: string, issue: TrackerIssue | undefined): void {
  openDialog(
    <FormDialog
      title={`The Jira issue of ${requirement}`}
      lead="Importing Jira's CSV export fills in the key and the status. If you leave it empty, the next export creates a new issue."
      fields={{ key: { label: "Issue key", value: issue?.key } }}
      action="Save"
      onConfirm={({ key }) => {
        if (key === (issue?.key ?? "")) return;
        decide([key ? { kind: "link-issue", requirement, issue: { key } } : { kind: "unlink-issue", requirement }]);
      }}
    />,
  );
}

export const IssueButton = ({ requirement, issue }: { requirement: string; issue: TrackerIssue | undefined }) => (
  <Button
    needs={issue ? "viewer" : "reviewer"}
    disabled={!may("reviewer")}
    className={issue ? "small" : "quiet small"}
    onClick={() => askForIssue(requirement, issue)}
  >
    <span className="cut">{issue ? issueText(issue) : "Link a Jira issue"}</span>
  </Button>
);
