import type { CandidateDetail, Row } from "../../src/server/api.js";
import { capitalised } from "../../src/text/plain-text.js";
import { askForParameters } from "../dialogs/parameters.js";
import { Badge, SeverityBadge, StatusBadges } from "../parts/badge.js";
import { Button } from "../parts/button.js";
import { Wording } from "../parts/text.js";
import { CommandButton } from "../queue/action-bar.js";
import { InheritedButton } from "../reuse/traces.js";
import { DIALOG_COMMANDS } from "../shell/commands.js";
import { SuggestionsNotice } from "../suggestions/suggestions-page.js";
import { SystemLinks } from "../system/links.js";
import { label } from "../wording.js";
import { IssueButton } from "./issue-button.js";

const TOOLS = {
  Priority: DIALOG_COMMANDS.plan,
  Note: DIALOG_COMMANDS.note,
  "Accept the risk": DIALOG_COMMANDS.risk,
  Merge: DIALOG_COMMANDS.merge,
  "Duplicate of another": DIALOG_COMMANDS.duplicateOf,
  "Write your own": DIALOG_COMMANDS.write,
};

/** The wording, with all that is decided on along with it. */
export function Heading({ row, detail }: { row: Row; detail: CandidateDetail | undefined }) {
  const { id, title, text, priority, owner, implementation, severity } = row;
  const parts = { Why: detail?.rationale, Verify: detail?.verification, Risk: detail?.severityReason };
  return (
    <section className="heading">
      <div className="meta">
        <h2>
          <span className="id">{id}</span> {title}
        </h2>
        <StatusBadges row={row} />
        <SeverityBadge level={severity} />
      </div>
      <p className="wording">
        <Wording text={text} flagged={row.flags.map((flag) => flag.detail)} />
      </p>
      {Object.entries(parts).map(
        ([name, part]) =>
          part && (
            <p key={name} className="muted">
              <b>{name}:</b> <Wording text={part} />
            </p>
          ),
      )}
      <SystemLinks row={row} />
      <div className="chips">
        {priority && <Badge tone="info">{label(priority)} priority</Badge>}
        {owner && <Badge tone="info">{owner}</Badge>}
        {implementation && <Badge tone="info">{label(implementation)}</Badge>}
        {detail && row.requirement && <IssueButton requirement={row.requirement} issue={detail.issue} />}
        {detail?.requirement && <InheritedButton detail={detail} />}
        {detail?.parameters.map(({ name, label: written, value }) => (
          <Button
            key={name}
            className="small"
            title="Change it wherever it is used"
            onClick={() => askForParameters(detail, name)}
          >
            <span className="cut">{value === null ? `Fill in ${written}` : `${capitalised(written)}: ${value}`}</span>
          </Button>
        ))}
      </div>
      <SuggestionsNotice requirement={row.requirement} />
      <div className="tools">
        {Object.entries(TOOLS).map(([name, command]) => (
          <CommandButton key={name} command={command} className="quiet small">
            {name}
          </CommandButton>
        ))}
      </div>
    </section>
  );
}
