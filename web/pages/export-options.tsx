import { useQuery } from "@tanstack/react-query";
import { useId } from "react";
import { unique } from "../../src/domain/collections.js";
import { Field } from "../dialogs/field.js";
import { baselinesQuery, specificationQuery } from "../requirements/queries.js";

/** What is left out is as it is by default. */
export interface ExportChoices {
  baseline?: string;
  element?: string;
  owner?: string;
  appendix?: "false";
  template?: File;
}

interface Props {
  choices: ExportChoices;
  onChange(choices: ExportChoices): void;
}

const named = (names: string[]): [string, string][] => names.map((name) => [name, name]);

export function ExportOptions({ choices, onChange }: Props) {
  const { baseline = "", element = "", owner = "", appendix, template } = choices;
  const baselines = useQuery(baselinesQuery).data ?? [];
  const { requirements = [], systemModel } = useQuery(specificationQuery(choices.baseline)).data ?? {};
  const bound = new Set(requirements.flatMap(({ elements }) => elements));
  const elements = (systemModel?.elements ?? []).flatMap(({ id, name }) => (bound.has(id) ? name : [])).sort();
  const owners = unique(requirements.flatMap((requirement) => requirement.owner ?? [])).sort();
  const templateId = useId();
  return (
    <>
      <div className="fields">
        <Field
          label="Version"
          value={baseline}
          options={[["", "Current draft"], ...named(baselines.map(({ name }) => name))]}
          // Another version may have other elements and owners.
          onChange={(name) => onChange({ appendix, template, baseline: name || undefined })}
        />
        <Field
          label="Element"
          value={element}
          options={[["", "All"], ...named(elements)]}
          onChange={(name) => onChange({ ...choices, element: name || undefined })}
        />
        <Field
          label="Owner"
          value={owner}
          options={[["", "All"], ...named(owners)]}
          onChange={(name) => onChange({ ...choices, owner: name || undefined })}
        />
      </div>
      <div className="field">
        <label htmlFor={templateId}>Word template, for its styles, header and footer</label>
        <input
          id={templateId}
          type="file"
          accept=".docx,.dotx"
          onChange={({ target }) => onChange({ ...choices, template: target.files?.[0] })}
        />
      </div>
      <label className="line">
        <input
          type="checkbox"
          checked={!appendix}
          onChange={({ target }) => onChange({ ...choices, appendix: target.checked ? undefined : "false" })}
        />
        Include the appendix: cited passages, and how the list was produced
      </label>
    </>
  );
}
