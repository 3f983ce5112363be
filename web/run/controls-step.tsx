import { catalogEntries } from "../../src/domain/catalog-entries.js";
import { plural } from "../../src/domain/wording.js";
import type { RunForm, Setup } from "../../src/server/api.js";
import { Button } from "../parts/button.js";
import { ErrorNotice } from "../parts/states.js";
import { TablePicker } from "../parts/table-picker.js";
import { ControlChooser } from "./control-chooser.js";
import { FileSource } from "./file-source.js";
import { change } from "./form.js";
import { OtherCatalogs } from "./other-catalogs.js";
import { useCatalog } from "./use-catalog.js";

/** Choosing another catalogue resets the options of the previous one. */
const choose = (controls: string | undefined, select: string[] = []): void =>
  change({ controls, select, catalog: undefined, sheet: undefined, columns: undefined, updates: undefined });

export function ControlsStep({ form, setup }: { form: RunForm; setup: Setup }) {
  const { controls: source, select = [], catalog, sheet, columns, updates = "" } = form;
  const request = { controls: source, catalog, sheet, columns };
  const { data, error } = useCatalog(request);
  const { omissions = [] } = data ?? {};
  const setting = error?.fields.setting;
  const saved = catalogEntries(setup.config).map(({ name, source = "builtin" }) => ({ source, name: name ?? source }));
  return (
    <>
      <div className="notice spread">
        <p className="cut">
          {source === "builtin" ? (
            (data?.title ?? "The built-in catalogue")
          ) : source ? (
            <code>{source}</code>
          ) : (
            "The project's own controls"
          )}
        </p>
        {source !== "builtin" && (
          <Button className="quiet small" onClick={() => choose("builtin", ["starter"])}>
            Use the built-in one
          </Button>
        )}
      </div>
      <OtherCatalogs form={form} setup={setup} />
      <FileSource
        what="another catalogue"
        hint="Or drop one here: a spreadsheet, OSCAL, ASVS or MASVS."
        placeholder="or type a path or an https URL"
        onChoose={([controls]) => choose(controls)}
      />
      {saved.length > 0 && !saved.some((entry) => entry.source === source) && (
        <label className="field">
          <span>This catalogue is</span>
          <select value={updates} onChange={({ target }) => change({ updates: target.value || undefined })}>
            <option value="">An additional catalogue</option>
            {saved.map(({ name }) => (
              <option key={name} value={name}>
                A new version of {name}
              </option>
            ))}
          </select>
        </label>
      )}
      <ErrorNotice error={error} />
      {(catalog || setting === "catalog") && (
        <FileSource
          what="the profile's catalogue"
          hint={
            catalog ? `The profile picks from ${catalog}.` : "An OSCAL profile only picks controls from a catalogue."
          }
          placeholder="or type a path or an https URL"
          onChoose={([base]) => change({ catalog: base })}
        />
      )}
      {source && source !== "builtin" && (
        <TablePicker
          source={source}
          use="controls"
          layout={{ sheet, columns }}
          needed={setting === "columns" || setting === "sheet"}
          onChange={(layout) => change({ controls: source, ...layout })}
        />
      )}
      {!error && omissions.length > 0 && (
        <details>
          <summary>{plural(omissions.length, "note")} on what is left out</summary>
          <ul className="preview">
            {omissions.map((line) => (
              <li key={line}>{line}</li>
            ))}
          </ul>
        </details>
      )}
      {source !== undefined && data && !error && (
        <ControlChooser source={request} select={select} all={data.controls} />
      )}
    </>
  );
}
