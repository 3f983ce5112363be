import { plural } from "../../src/domain/wording.js";
import type { CandidateDetail, Member } from "../../src/server/api.js";
import { Badge } from "../parts/badge.js";
import { Button } from "../parts/button.js";
import { Folded } from "../parts/folded.js";
import { Spans } from "../parts/text.js";
import { decideOn, selectedSubject } from "../state/decisions.js";

/** What was merged into the candidate. Variants come first, since they are where a merge can have lost something. */
export function Statements({ detail: { members, lead, text } }: { detail: CandidateDetail }) {
  const variants = members.filter(({ covered }) => !covered);
  const ordered = [...variants, ...members.filter(({ covered }) => covered)];
  const [only] = members;
  if (!only || (members.length === 1 && only.text === text && !only.reasoning)) return null;
  return (
    <section className="stack">
      <h3>
        {plural(members.length, "statement")}
        {variants.length > 0 && <span className="muted">, {variants.length} saying more than the wording</span>}
      </h3>
      <Folded items={ordered} first={4} noun="statement" className="cards">
        {(member) => <Statement key={member.id} member={member} isLead={member.id === lead} />}
      </Folded>
    </section>
  );
}

function Statement({ member, isLead }: { member: Member; isLead: boolean }) {
  const { id, run, text, covered, outdated, reasoning } = member;
  const adds = covered ? [] : [{ start: 0, end: text.length }];
  return (
    <li>
      <div className="meta">
        <span className="caption cut" title={id}>
          {run}
        </span>
        {isLead && <Badge tone="info">Lead</Badge>}
        {outdated && <Badge tone="warn">Earlier version</Badge>}
        {!isLead && (
          <span className="tools">
            <Button
              className="quiet small"
              onClick={() => decideOn(selectedSubject(), { kind: "lead", statement: id })}
            >
              Make lead
            </Button>
            <Button
              className="quiet small"
              onClick={() => decideOn(selectedSubject(), { kind: "split", statements: [id] })}
            >
              Split off
            </Button>
          </span>
        )}
      </div>
      <p>
        <Spans text={text} spans={adds} />
      </p>
      {isLead && reasoning && <p className="caption">{reasoning}</p>}
    </li>
  );
}
