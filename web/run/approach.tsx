import type { RunForm } from "../../src/server/api.js";
import { Field } from "../dialogs/field.js";
import { change } from "./form.js";

type Chain = NonNullable<RunForm["chain"]>;

const APPROACHES: Record<Chain, { name: string; summary: string }> = {
  viewpoints: {
    name: "From several viewpoints (recommended)",
    summary: "Builds a system model, then drafts for the whole system, its threats, the controls and any gaps.",
  },
  compact: {
    name: "The paper's compact chain",
    summary: "One call for each control and run. It suits small models, and gives no system model and no severities.",
  },
  staged: {
    name: "The paper's staged chain",
    summary: "Three calls for each control and run, as in the paper. It gives no system model and no severities.",
  },
};

export const Approach = ({ chain }: { chain: Chain }) => (
  <>
    <Field
      label="Drafting method"
      value={chain}
      options={Object.entries(APPROACHES).map(([value, { name }]) => [value, name])}
      onChange={(value) => change({ chain: value as Chain })}
    />
    <p className="caption">{APPROACHES[chain].summary}</p>
  </>
);
