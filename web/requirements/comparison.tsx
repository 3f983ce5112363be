import { useQuery } from "@tanstack/react-query";
import type { Specification } from "../../src/domain/specification.js";
import type { DiffEntry, FieldChange, SpecificationDiff } from "../../src/domain/specification-diff.js";
import {
  contextChanges,
  describeAttributions,
  describeOtherChanges,
  describeTotals,
  subjectOf,
} from "../../src/review/describe-diff.js";
import { api, ask } from "../connection/api.js";
import { Field } from "../dialogs/field.js";
import { Diff } from "../parts/diff.js";
import { Folded } from "../parts/folded.js";
import { Empty, Loaded } from "../parts/states.js";
import { setQuery, useNavigation } from "../state/navigation.js";
import { formatTime, label } from "../wording.js";
import { Download } from "./download.js";

const FORMATS = (["docx", "html", "md"] as const).map((name) => ({ name, extension: name }));

export function Comparison({ specification: { revisions } }: { specification: Specification }) {
  const { from = revisions.at(-1)?.name, to = "" } = useNavigation(({ query }) => query);
  const names = revisions.map(({ name }): [string, string] => [name, name]);
  const sides = { from: from ?? "", to: to || undefined };
  const query = useQuery({
    queryKey: ["project", "diff", sides],
    queryFn: () => ask(api.diff.$get({ query: sides })),
    enabled: !!from,
  });
  if (!from) return <Empty title="There is no baseline to compare with">Make one under Baselines.</Empty>;
  return (
    <>
      <div className="fields">
        <Field label="From" value={from} options={names} onChange={(name) => setQuery({ from: name })} />
        <Field
          label="To"
          value={to}
          options={[...names, ["", "Current draft"]]}
          onChange={(name) => setQuery({ to: name })}
        />
      </div>
      <Loaded query={query}>
        {(diff) => (
          <>
            <div className="spread">
              <p>{describeTotals(diff)}.</p>
              <Download
                name={`changes ${from} to ${to || "draft"}`}
                formats={FORMATS}
                fetch={(format) => api.diff.document.$get({ query: { ...sides, format } })}
              />
            </div>
            <Entries title="Added" entries={diff.added} />
            <Entries title="Changed" entries={diff.changed} />
            <Entries title="Retired" entries={diff.retired} />
            {contextChanges(diff).map(([title, changes]) => (
              <WordChanges key={title} title={title} changes={changes} />
            ))}
            <OtherChanges diff={diff} />
          </>
        )}
      </Loaded>
    </>
  );
}

const Entries = ({ title, entries }: { title: string; entries: (DiffEntry & { fields?: FieldChange[] })[] }) =>
  entries.length > 0 && (
    <section className="card stack" aria-label={title}>
      <h2>{title}</h2>
      <Folded items={entries} first={100} noun="requirement" className="entries">
        {(entry) => (
          <li key={entry.id} className="stack">
            <h3>
              <span className="id">{entry.id}</span> {entry.title}
            </h3>
            {!entry.fields?.some(({ field }) => field === "text") && <p className="statement">{entry.text}</p>}
            {entry.fields?.map(({ field, before, after }) => (
              <p key={field} className={field === "text" ? "statement" : undefined}>
                {field !== "text" && <b>{label(field)}: </b>}
                <Diff before={before} after={after} />
              </p>
            ))}
            {describeAttributions(entry, formatTime).map((line, index) => (
              <p key={index} className="caption">
                {line}
              </p>
            ))}
          </li>
        )}
      </Folded>
    </section>
  );

const WordChanges = ({ title, changes }: { title: string; changes: FieldChange[] }) =>
  changes.length > 0 && (
    <section className="card stack" aria-label={title}>
      <h2>{title}</h2>
      <Folded items={changes} first={20} noun="change" className="stack">
        {(change) => (
          <li key={change.field + change.before + change.after}>
            <b>{subjectOf(change)}: </b>
            <Diff before={change.before} after={change.after} />
          </li>
        )}
      </Folded>
    </section>
  );

function OtherChanges({ diff }: { diff: SpecificationDiff }) {
  const lines = describeOtherChanges(diff);
  return (
    lines.length > 0 && (
      <section className="card stack">
        <h2>Other changes</h2>
        <Folded items={lines} first={20} noun="change" className="stack">
          {(line) => <li key={line}>{line}</li>}
        </Folded>
      </section>
    )
  );
}
