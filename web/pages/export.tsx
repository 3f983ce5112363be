import { useMutation, useQuery } from "@tanstack/react-query";
import type { InferResponseType } from "hono/client";
import { api, ask } from "../connection/api.js";
import { Button } from "../parts/button.js";
import { ErrorNotice, Loaded } from "../parts/states.js";
import { formatsQuery, overviewQuery } from "../state/details.js";
import { useLive } from "../state/live.js";
import { useOutbox } from "../state/outbox.js";
import { Readiness } from "./readiness.js";

type Format = InferResponseType<typeof api.formats.$get>["exports"][number];

export function ExportPage() {
  const formats = useQuery(formatsQuery).data;
  return (
    <main className="page">
      <div className="columns">
        <section className="card stack">
          <h2>Export</h2>
          <table className="table">
            <tbody>
              {formats?.exports.map((format) => (
                <FormatRow key={format.name} format={format} />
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

async function download({ name, extension, all }: Format & { all?: "true" }): Promise<void> {
  const content = await (await api.export.$get({ query: { format: name, all } })).blob();
  const title = useLive.getState().queue?.description?.title ?? "requirements";
  const words = `${title.slice(0, 60)} ${name === extension ? "" : name}`.toLowerCase().match(/[\p{L}\d]+/gu) ?? [name];
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(content),
    download: `${words.join("-")}.${extension}`,
  });
  link.click();
  URL.revokeObjectURL(link.href);
}

function FormatRow({ format }: { format: Format }) {
  const { mutate, isPending, error } = useMutation({ mutationFn: download });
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
          <Button className="quiet small" disabled={unsaved} onClick={() => mutate({ ...format, all: "true" })}>
            Download all issues
          </Button>
        )}
        <ErrorNotice error={error} />
      </td>
      <td className="whole end">
        <Button
          className="small"
          aria-label={`Download ${format.name}`}
          disabled={unsaved}
          onClick={() => mutate(format)}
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
        How the ensemble did against your own decisions: precision, recall, and what fusion gained over a single run.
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
