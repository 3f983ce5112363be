import { useQuery } from "@tanstack/react-query";
import type { ComponentType } from "react";
import type { Specification } from "../../src/domain/specification.js";
import { Field } from "../dialogs/field.js";
import { Button } from "../parts/button.js";
import { Loaded } from "../parts/states.js";
import { setQuery, useNavigation } from "../state/navigation.js";
import { BaselineCard, BaselineList } from "./baselines.js";
import { CheckCard } from "./check-card.js";
import { Comparison } from "./comparison.js";
import { baselinesQuery, specificationQuery } from "./queries.js";
import { RequirementList } from "./requirement-list.js";
import { RetiredList } from "./retired-list.js";
import { RiskList } from "./risks.js";

interface View {
  title: string;
  count?(specification: Specification): number;
  Content: ComponentType<{ specification: Specification }>;
  /** Whether it shows one version, which can then be chosen. */
  versioned?: true;
}

const LIST: View = {
  title: "Requirements",
  count: ({ requirements }) => requirements.length,
  Content: RequirementList,
  versioned: true,
};

const VIEWS: Record<string, View> = {
  "": LIST,
  risks: { title: "Accepted risks", count: ({ risks }) => risks.length, Content: RiskList, versioned: true },
  retired: {
    title: "No longer required",
    count: ({ retired }) => retired.length,
    Content: RetiredList,
    versioned: true,
  },
  baselines: { title: "Baselines", Content: BaselineList },
  compare: { title: "Compare", Content: Comparison },
  check: { title: "Check", Content: CheckCard },
};

export function RequirementsPage() {
  const { view = "", baseline = "" } = useNavigation(({ query }) => query);
  const shown = VIEWS[view] ?? LIST;
  const query = useQuery(specificationQuery((shown.versioned && baseline) || undefined));
  const baselines = useQuery(baselinesQuery).data ?? [];
  return (
    <main className="page requirements">
      <div className="spread">
        <div className="segments">
          {Object.entries(VIEWS).map(([name, each]) => (
            <Button key={name} aria-pressed={each === shown} onClick={() => setQuery({ view: name })}>
              {each.title} {query.data && each.count && <b>{each.count(query.data)}</b>}
            </Button>
          ))}
        </div>
        {shown.versioned && baselines.length > 0 && (
          <Field
            label="Version"
            value={baseline}
            options={[
              ["", "Current draft"],
              ...baselines.toReversed().map(({ name }): [string, string] => [name, name]),
            ]}
            onChange={(name) => setQuery({ baseline: name })}
          />
        )}
      </div>
      <Loaded query={query} forDecisions>
        {(specification) => (
          <>
            {specification.baseline && (
              <BaselineCard baseline={specification.baseline} previous={specification.revisions.at(-2)} />
            )}
            <shown.Content specification={specification} />
          </>
        )}
      </Loaded>
    </main>
  );
}
