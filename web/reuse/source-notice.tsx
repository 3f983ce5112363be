import { describeSource } from "../../src/domain/reuse.js";
import type { CandidateDetail } from "../../src/server/api.js";
import { Diff } from "../parts/diff.js";

/** Which requirement of another system a candidate started as, and what a model made of it. */
export function SourceNotice({ detail: { source, text, requirement } }: { detail: CandidateDetail }) {
  if (!source) return null;
  const { adaptation, inheritedFrom } = source;
  const misfits = adaptation?.fits === false && !requirement;
  return (
    <div className={`notice stack ${misfits ? "warn" : "info"}`}>
      <p>
        <b>From {describeSource(source)}.</b> {inheritedFrom && `In that system it is inherited from ${inheritedFrom}.`}
      </p>
      {source.text !== text && (
        <p>
          <Diff before={source.text} after={text} />
        </p>
      )}
      {adaptation ? (
        <p>
          {misfits && <b>It may not fit this system.</b>} {adaptation.by}: {adaptation.reason}
        </p>
      ) : (
        !requirement && (
          <p>It has not been adapted to this system yet. The next run will do that, unless you decide first.</p>
        )
      )}
    </div>
  );
}
