import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { plural } from "../../src/domain/wording.js";
import { api, ask } from "../connection/api.js";
import type { Failure } from "../connection/request.js";
import { membership } from "../connection/team.js";
import { projectKey } from "../connection/token.js";
import { Button, CandidateLink } from "../parts/button.js";
import { Folded } from "../parts/folded.js";
import { useLive } from "../state/live.js";
import { useNavigation } from "../state/navigation.js";
import { flush, useOutbox } from "../state/outbox.js";
import { useCurrentUser } from "../state/user.js";
import { RefusedAlert } from "./refused-alert.js";

/** Whatever is not saved stays in view until it is, or until the analyst discards it. */
export function Alerts() {
  const { waiting, stalled, refused } = useOutbox();
  const problem = useLive((live) => live.problem);
  const problemCode = useLive((live) => live.problemCode);
  const hasProject = useLive(({ queue }) => Boolean(queue));
  const person = useCurrentUser();
  return (
    <section className="alerts" aria-label="Problems">
      {membership?.settings.role === "viewer" && (
        <p className="notice info">You are a viewer of this project, so you can read and export it, but not decide.</p>
      )}
      {stalled ? (
        <div className="notice bad spread" role="alert">
          <p>
            <b>{plural(waiting.length, "decision")} not saved,</b> but kept in this browser. {stalled.message}
            {adviceOn(stalled.code)}
          </p>
          {needsSignIn(stalled.code) ? <SignIn /> : <Button onClick={flush}>Retry</Button>}
        </div>
      ) : (
        problem && (
          <div className="notice warn spread" role="alert">
            <p>
              {problem}
              {adviceOn(problemCode)}
            </p>
            {needsSignIn(problemCode) && <SignIn />}
          </div>
        )
      )}
      {refused.map((refusal) => (
        <RefusedAlert key={refusal.batch.id} refusal={refusal} />
      ))}
      <BrokenLink />
      {hasProject && <Overruled key={person} person={person} />}
    </section>
  );
}

/** Only someone who runs the workbench themselves can start it again. */
function adviceOn(code: Failure["code"] | undefined): string {
  if (code !== "unreachable") return "";
  return membership ? " This page will keep trying." : " If reqfuse has stopped, start it again.";
}

const needsSignIn = (code: Failure["code"] | undefined): boolean => Boolean(membership) && code === "signed-out";

/** Loading the page while signed out leads to the sign-in and back. Unsaved decisions are sent then. */
const SignIn = () => <Button onClick={() => location.reload()}>Sign in again</Button>;

function BrokenLink() {
  const id = useNavigation(({ brokenLink }) => brokenLink);
  if (!id) return null;
  return (
    <div className="notice warn spread" role="alert">
      <p>The link you followed names {id}, which this project does not have.</p>
      <Button onClick={() => useNavigation.setState({ brokenLink: undefined })}>Dismiss</Button>
    </div>
  );
}

/** The person's decisions that others have replaced, since they last dismissed this in this browser. */
function Overruled({ person }: { person: string }) {
  const key = projectKey(`told ${person}`);
  const [after, setAfter] = useState(Number(localStorage.getItem(key)));
  const { data: overrulings = [] } = useQuery({
    queryKey: ["project", "overruled", person, after],
    queryFn: () => ask(api.overruled.$get({ query: { person, after } })),
  });
  const latest = overrulings.at(-1)?.theirs.number;
  if (!latest) return null;
  function dismiss(through: number): void {
    localStorage.setItem(key, String(through));
    setAfter(through);
  }
  return (
    <div className="notice warn spread" role="alert">
      <div className="stack">
        <Folded items={overrulings} first={2} noun="decision" className="stack">
          {({ yours, theirs }) => (
            <li key={theirs.number}>
              <b>{theirs.by} overruled you:</b> {theirs.summary} <span className="muted">(yours: {yours.summary})</span>{" "}
              {"candidate" in yours && <CandidateLink id={yours.candidate} name="Show it" />}
            </li>
          )}
        </Folded>
      </div>
      <Button onClick={() => dismiss(latest)}>Dismiss</Button>
    </div>
  );
}
