import type { Requirement, Specification } from "../../src/domain/specification.js";
import { searchFor } from "../../src/text/search-for.js";
import { openDoubts } from "../../src/text/wording-doubts.js";
import { Field } from "../dialogs/field.js";
import { Folded } from "../parts/folded.js";
import { Empty } from "../parts/states.js";
import { setQuery, useNavigation } from "../state/navigation.js";
import { GROUPINGS, grouped } from "./grouping.js";
import { RequirementItem } from "./requirement-item.js";

const FILTERS: Record<string, { name: string; has(requirement: Requirement): boolean }> = {
  "": { name: "All", has: () => true },
  unverified: { name: "Not verified", has: ({ verificationStatus }) => verificationStatus !== "verified" },
  doubtful: { name: "Unclear wording", has: (requirement) => openDoubts(requirement).length > 0 },
  unsettled: { name: "Stale or with a blank", has: ({ stale, blanks }) => stale.length + blanks.length > 0 },
  suggested: { name: "No priority set", has: ({ prioritySetBy }) => prioritySetBy === null },
};

const optionsOf = (table: Record<string, { name: string }>) =>
  Object.entries(table).map(([value, { name }]): [string, string] => [value, name]);

/** How many are drawn at first, over all groups. */
const FIRST = 200;

export function RequirementList({ specification }: { specification: Specification }) {
  const { by = "", show = "", search = "" } = useNavigation(({ query }) => query);
  if (specification.requirements.length === 0)
    return <Empty title="Nothing is accepted yet">What you accept in the queue is listed here.</Empty>;
  const found = searchFor(search);
  const listed = specification.requirements.filter(
    (each) =>
      FILTERS[show]?.has(each) && found([each.id, each.title, each.text, each.owner, ...each.controls].join(" ")),
  );
  const groups = grouped(specification, listed, by);
  return (
    <>
      <div className="fields">
        <Field label="Search" value={search} onChange={(text) => setQuery({ search: text })} />
        <Field label="Group by" value={by} options={optionsOf(GROUPINGS)} onChange={(name) => setQuery({ by: name })} />
        <Field label="Show" value={show} options={optionsOf(FILTERS)} onChange={(name) => setQuery({ show: name })} />
      </div>
      {listed.length === 0 && <p className="muted">No requirement matches.</p>}
      {groups.map(([heading, requirements]) => (
        <section key={heading} className="card stack" aria-label={heading || "Requirements"}>
          {heading && <h2>{heading}</h2>}
          <Folded
            items={requirements}
            first={listed.length > FIRST ? Math.ceil(FIRST / groups.length) : FIRST}
            noun="requirement"
            className="entries"
          >
            {(requirement) => (
              <RequirementItem key={requirement.id} requirement={requirement} specification={specification} />
            )}
          </Folded>
        </section>
      ))}
    </>
  );
}
