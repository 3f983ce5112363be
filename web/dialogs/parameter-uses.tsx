import { WORDING_FIELDS } from "../../src/domain/decision.js";
import type { Parameter } from "../../src/review/parameters.js";
import type { Rewording } from "../../src/review/rewording.js";
import { Diff } from "../parts/diff.js";
import { Folded } from "../parts/folded.js";
import { Loading } from "../parts/states.js";

interface Props {
  uses: Parameter["uses"] | undefined;
  changes: Rewording[];
  /** The candidates that are to stay as they are. */
  leftOut: string[];
  onLeaveOut(ids: string[]): void;
}

/** Every wording that links to a parameter, then those of one that it joins, each with what would become of it. */
export function ParameterUses({ uses, changes, leftOut, onLeaveOut }: Props) {
  if (!uses) return <Loading />;
  const changeTo = new Map(changes.map((change) => [change.candidate, change]));
  const own = new Set(uses.map(({ candidate }) => candidate));
  const joined = changes.filter(({ candidate }) => !own.has(candidate)).map((change) => ({ ...change, text: "" }));
  return (
    <fieldset className="choices uses">
      <legend>Where it is used. Untick any that should not change</legend>
      <Folded items={[...uses, ...joined]} first={100} noun="wording">
        {({ candidate, requirement, text }) => (
          <li key={candidate}>
            <label>
              <input
                type="checkbox"
                disabled={!own.has(candidate)}
                checked={!leftOut.includes(candidate)}
                onChange={({ target }) =>
                  onLeaveOut(target.checked ? leftOut.filter((id) => id !== candidate) : [...leftOut, candidate])
                }
              />
              <span>
                <span className="id">{requirement ?? candidate}</span>{" "}
                <Change change={changeTo.get(candidate)} text={text} />
              </span>
            </label>
          </li>
        )}
      </Folded>
    </fieldset>
  );
}

function Change({ change, text }: { change: Rewording | undefined; text: string }) {
  if (!change) return text;
  const { before, after } = change;
  return WORDING_FIELDS.filter((field) => field === "text" || before[field] !== after[field]).map((field) => (
    <span key={field} className={field === "text" ? undefined : "caption detail"}>
      <Diff before={before[field] ?? ""} after={after[field] ?? ""} />
    </span>
  ));
}
