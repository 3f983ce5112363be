import { useMutation, useQuery } from "@tanstack/react-query";
import type { InferResponseType } from "hono/client";
import { useState } from "react";
import { joined } from "../../src/text/plain-text.js";
import { api, ask } from "../connection/api.js";
import { saveFile } from "../connection/save-file.js";
import { Button } from "../parts/button.js";
import { ErrorNotice, Loaded } from "../parts/states.js";
import { formatsQuery, overviewQuery } from "../state/details.js";
import { useLive } from "../state/live.js";
import { useOutbox } from "../state/outbox.js";
import { type ExportChoices, ExportOptions } from "./export-options.js";
import { Readiness } from "./readiness.js";

type Format = InferResponseType<typeof api.formats.$get>["exports"][number];

export function ExportPage() {
  const formats = useQuery(formatsQuery).data;
  const [choices, setChoices] = useState<ExportChoices>({});
  return (
    <main className="page">
      <div className="columns">
        <section className="card stack">
          <h2>Export</h2>
          <ExportOptions choices={choices} onChange={setChoices} />
          <table className="table">
            <tbody>
              {formats?.exports.map((format) => (
                <FormatRow key={format.name} format={format} choices={choices} />
              ))}
            </tbody>
          </table>
        </section>
        <div className="stack loose">
          <Loaded query={useQuery(overviewQuery)}>{({ status }) => <Readiness status={status} />}</Loaded>
          <Report />
        </div>
      </div>
    </main>
  );
}

async function download({ name, extension, takes }: Format, choices: ExportChoices, all?: "true"): Promise<void> {
  const { baseline, element, owner } = choices;
  const query = {
    format: name,
    baseline,
    element,
    owner,
    all,
    appendix: takes.includes("appendix") ? choices.appendix : undefined,
  };
  const template = takes.includes("template") ? choices.template : undefined;
  const response = await (template
    ? api.export.$post({ query }, { init: { body: template } })
    : api.export.$get({ query }));
  saveFile(await response.blob(), joined([baseline, element, owner, name !== extension && name], " "), extension);
}

function FormatRow({ format, choices }: { format: Format; choices: ExportChoices }) {
  const { mutate, isPending, error } = useMutation({ mutationFn: (all?: "true") => download(format, choices, all) });
  const ignoresChoice = (["baseline", "element", "owner"] as const).some(
    (name) => choices[name] && !format.takes.includes(name),
  );
  // An export made now would lack the decisions that are still on their way.
  const unsaved = useOutbox(({ waiting }) => waiting.length > 0);
  return (
    <tr>
      <th scope="row" className="id">
        {format.name}
      </th>
      <td className="grow">
        {format.summary}
        {format.name === "jira" && (
          <Button className="quiet small" disabled={unsaved} onClick={() => mutate("true")}>
            Download all issues
          </Button>
        )}
        <ErrorNotice error={error} />
      </td>
      <td className="whole end">
        <Button
          className="small"
          aria-label={`Download ${format.name}`}
          disabled={unsaved || ignoresChoice}
          onClick={() => mutate(undefined)}
        >
          {isPending ? "Writing…" : "Download"}
        </Button>
      </td>
    </tr>
  );
}

/** A link and not a new window, which a browser would block after a wait. */
function Report() {
  const {
    mutate,
    data,
    variables: evaluated,
    isPending,
    error,
  } = useMutation({
    mutationFn: (_version: string | undefined) => ask(api.report.$post()),
  });
  const version = useLive(({ queue }) => queue?.version);
  return (
    <section className="card stack">
      <h2>Evaluation report</h2>
      <p className="muted">
        How the runs did against your decisions: precision, recall, and the gain from combining them.
      </p>
      <ErrorNotice error={error} />
      {data && evaluated !== version && (
        <p className="notice warn">The project has changed since this report was made.</p>
      )}
      <div className="buttons">
        <Button onClick={() => mutate(version)}>
          {isPending ? "Evaluating…" : data ? "Evaluate again" : "Evaluate"}
        </Button>
        {data && (
          <a className="button primary" href={data.path} target="_blank" rel="noreferrer">
            Open the report
          </a>
        )}
      </div>
    </section>
  );
}
