import { plural } from "../../src/domain/wording.js";
import { isUnread } from "../../src/review/candidate.js";
import type { CandidateDetail, Member } from "../../src/server/api.js";
import { Badge } from "../parts/badge.js";
import { Button } from "../parts/button.js";
import { Diff, SideBySide } from "../parts/diff.js";
import { Folded } from "../parts/folded.js";
import { decideOn, selectedSubject } from "../state/decisions.js";
import { setDismissed, useDismissedDrafts } from "../state/dismissed-drafts.js";

/** What was merged into the candidate. Those that its wording may not cover come first, each beside that wording. */
export function Drafts({ detail }: { detail: CandidateDetail }) {
  const { members, text } = detail;
  const differing = members.filter(({ covered }) => !covered);
  const [only] = members;
  if (!only || (members.length === 1 && only.text === text)) return null;
  return (
    <section className="stack">
      <h3>
        {plural(members.length, "draft")}
        {differing.length > 0 && <span className="muted">, {differing.length} of which may say something else</span>}
      </h3>
      {differing.length > 0 && isUnread(detail) && (
        <p className="caption">
          When you decide, each of those returns to the queue as a candidate, unless you tick “Adds nothing”.
        </p>
      )}
      <Folded
        items={[...differing, ...members.filter(({ covered }) => covered)]}
        first={4}
        noun="draft"
        className="cards"
      >
        {(member) => <Draft key={member.id} member={member} detail={detail} />}
      </Folded>
    </section>
  );
}

function Draft({ member: { id, run, text, covered, outdated }, detail }: { member: Member; detail: CandidateDetail }) {
  const dismissed = useDismissedDrafts(({ ids }) => ids.includes(id));
  const isLead = id === detail.lead;
  function splitOff(): void {
    setDismissed(id, false);
    decideOn(selectedSubject(), { kind: "split", statements: [id] });
  }
  return (
    <li>
      <div className="meta">
        <span className="caption cut">{run}</span>
        {isLead && <Badge tone="info">Lead</Badge>}
        {outdated && <Badge tone="warn">Earlier version</Badge>}
        <span className="tools">
          {!covered && isUnread(detail) && (
            <label className="line caption">
              <input type="checkbox" checked={dismissed} onChange={({ target }) => setDismissed(id, target.checked)} />
              Adds nothing
            </label>
          )}
          {!isLead && (
            <>
              <Button
                needs="reviewer"
                className="quiet small"
                onClick={() => decideOn(selectedSubject(), { kind: "lead", statement: id })}
              >
                Make lead
              </Button>
              <Button needs="reviewer" className="quiet small" onClick={splitOff}>
                Split off
              </Button>
            </>
          )}
        </span>
      </div>
      {covered ? (
        <p>
          <Diff before={detail.text} after={text} only="after" />
        </p>
      ) : (
        <SideBySide left={{ heading: "This candidate", text: detail.text }} right={{ heading: "This draft", text }} />
      )}
    </li>
  );
}
