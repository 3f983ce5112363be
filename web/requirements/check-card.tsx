import { useQuery } from "@tanstack/react-query";
import { PRIORITIES } from "../../src/domain/candidate.js";
import type { Specification } from "../../src/domain/specification.js";
import { plural } from "../../src/domain/wording.js";
import { api, ask } from "../connection/api.js";
import { Field } from "../dialogs/field.js";
import { Folded } from "../parts/folded.js";
import { Loaded } from "../parts/states.js";
import { setQuery, useNavigation } from "../state/navigation.js";
import { label } from "../wording.js";

const LEVELS = [...PRIORITIES, "all"] as const;

/** What the check in CI would say of the present draft. */
export function CheckCard({ specification: { revisions } }: { specification: Specification }) {
  const { against = "", verified = "" } = useNavigation(({ query }) => query);
  const demands = { baseline: against || undefined, verified: LEVELS.find((level) => level === verified) };
  const query = useQuery({
    queryKey: ["project", "check", demands],
    queryFn: () => ask(api.check.$get({ query: demands })),
  });
  const levels = LEVELS.map((level): [string, string] => [
    level,
    level === "all" ? "Every requirement" : `${label(level)} priority and above`,
  ]);
  const baselines = revisions.map(({ name }): [string, string] => [name, name]);
  return (
    <section className="card stack">
      <div className="fields">
        <Field
          label="Must match baseline"
          value={against}
          options={[["", "No"], ...baselines]}
          onChange={(name) => setQuery({ against: name })}
        />
        <Field
          label="Require evidence for"
          value={verified}
          options={[["", "None"], ...levels]}
          onChange={(level) => setQuery({ verified: level })}
        />
      </div>
      <Loaded query={query}>
        {(problems) => (
          <>
            <p className={`notice ${problems.length > 0 ? "bad" : "good"}`}>
              {problems.length > 0
                ? `The current draft fails, with ${plural(problems.length, "problem")}.`
                : "The current draft passes."}
            </p>
            <Folded items={problems} first={100} noun="problem" className="stack">
              {({ message }) => <li key={message}>{message}</li>}
            </Folded>
          </>
        )}
      </Loaded>
    </section>
  );
}
