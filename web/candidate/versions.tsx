import { WORDING_FIELDS } from "../../src/domain/decision.js";
import type { CandidateDetail } from "../../src/server/api.js";
import { Badge } from "../parts/badge.js";
import { Diff } from "../parts/diff.js";
import { formatTime, label } from "../wording.js";

/** Each wording that a person has written or accepted, newest first, with how it differs from the one before. */
export function Versions({ detail: { versions } }: { detail: CandidateDetail }) {
  if (versions.length < 2) return null;
  const items = versions.map((version, index) => {
    const before = versions[index - 1] ?? version;
    return (
      <li key={version.version}>
        <div className="meta">
          <span className="caption">
            <b>Version {version.version}</b> by {version.by}, {formatTime(version.at)}
          </span>
          {index > 0 && (version.sameMeaning ? <Badge>Same meaning</Badge> : <Badge tone="warn">New meaning</Badge>)}
        </div>
        {WORDING_FIELDS.filter((field) => field === "text" || before[field] !== version[field]).map((field) => (
          <p key={field}>
            {field !== "text" && <b>{label(field)}: </b>}
            <Diff before={before[field] ?? ""} after={version[field] ?? ""} />
          </p>
        ))}
      </li>
    );
  });
  return (
    <section className="stack" aria-label="Versions">
      <h3>Versions</h3>
      <ul className="cards">{items.reverse()}</ul>
    </section>
  );
}
