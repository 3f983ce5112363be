import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { grouped, plural } from "../../src/domain/wording.js";
import type { Catalog, RunForm } from "../../src/server/api.js";
import { api, ask } from "../connection/api.js";
import { Button } from "../parts/button.js";
import { ErrorNotice } from "../parts/states.js";
import { FileSource } from "./file-source.js";
import { change, requestOf, useSettled } from "./form.js";

const LISTED = 500;
const CHIPS = 24;

const useCatalog = (body: RunForm) =>
  useQuery({
    queryKey: ["catalog", body],
    queryFn: () => ask(api.catalog.$post({ json: body })),
    enabled: body.controls !== undefined,
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: false,
  });

export function ControlsStep({ form: { controls: source, select = [], catalog } }: { form: RunForm }) {
  const whole = useCatalog({ controls: source, catalog });
  const [settled] = useSettled(requestOf({ controls: source, select, catalog }));
  const chosen = useCatalog(settled);
  const error = whole.error ?? chosen.error;
  const all = whole.data?.controls ?? [];
  const families = new Set(all.flatMap(({ family }) => family ?? []));
  const sets = new Set([...all.flatMap(({ tags = [] }) => tags).sort(), ...families]);
  const terms = requestOf({ select }).select ?? [];
  const toggle = (name: string): void =>
    change({ select: terms.includes(name) ? terms.filter((term) => term !== name) : [...terms, name] });
  return (
    <>
      <div className="notice spread">
        <p className="cut">
          {source === "builtin" ? (
            (whole.data?.title ?? "The built-in catalogue")
          ) : source ? (
            <code>{source}</code>
          ) : (
            "The project's own controls"
          )}
        </p>
        {source !== "builtin" && (
          <Button className="quiet small" onClick={() => change({ controls: "builtin", select: ["starter"] })}>
            Use the built-in one
          </Button>
        )}
      </div>
      <FileSource
        what="another catalogue"
        hint="Or drop one here: a spreadsheet, OSCAL, ASVS or MASVS."
        placeholder="or type a path or an https URL"
        onChoose={([controls]) => change({ controls, select: [] })}
      />
      {whole.error?.fields.setting === "catalog" && (
        <FileSource
          what="the profile's catalogue"
          hint="An OSCAL profile only picks controls from a catalogue."
          placeholder="or type a path or an https URL"
          onChoose={([base]) => change({ catalog: base })}
        />
      )}
      {source !== undefined && (
        <label className="field">
          <span>Which of them: ids, families, levels or wildcards, with commas between</span>
          <input
            placeholder="All"
            value={select.join(",")}
            onChange={({ target }) => change({ select: target.value.split(",") })}
          />
        </label>
      )}
      <div className="chips">
        {[...sets].slice(0, CHIPS).map((name) => (
          <Button key={name} className="small" aria-pressed={terms.includes(name)} onClick={() => toggle(name)}>
            {families.has(name) && /^\d/.test(name) ? `family ${name}` : name}
          </Button>
        ))}
      </div>
      {error ? <ErrorNotice error={error} /> : chosen.data && <Preview chosen={chosen.data} total={all.length} />}
    </>
  );
}

const Preview = ({ chosen: { controls }, total }: { chosen: Catalog; total: number }) => (
  <details>
    <summary>
      {grouped(controls.length)} of {plural(total, "control")} chosen
    </summary>
    <ul className="preview">
      {controls.slice(0, LISTED).map(({ id, title, text }) => (
        <li key={id} className="cut" title={text}>
          <b className="id">{id}</b> {title ?? text}
        </li>
      ))}
      {controls.length > LISTED && <li className="muted">and {grouped(controls.length - LISTED)} more</li>}
    </ul>
  </details>
);
