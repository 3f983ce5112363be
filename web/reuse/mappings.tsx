import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { PendingMapping } from "../../src/app/reuse/pending.js";
import { EXTENTS, type Extent } from "../../src/domain/reuse.js";
import { formatCount, plural } from "../../src/domain/wording.js";
import type { DecisionRequest } from "../../src/server/api.js";
import { api, ask } from "../connection/api.js";
import { Badge } from "../parts/badge.js";
import { Button, CandidateLink } from "../parts/button.js";
import { ErrorNotice } from "../parts/states.js";
import { ControlText } from "../parts/text.js";
import { decide } from "../state/decisions.js";
import { useDecidingOn } from "../state/shown.js";
import { label } from "../wording.js";

const useMappings = () => useQuery({ queryKey: ["project", "mappings"], queryFn: () => ask(api.mappings.$get()) });

export function MappingsMarker() {
  const waiting = useMappings().data?.length ?? 0;
  return waiting > 0 && <Badge tone="warn">{formatCount(waiting)}</Badge>;
}

const pairOf = ({ candidate, control, text }: PendingMapping) => ({ candidate, control, seenText: text });

const confirm = (mapping: PendingMapping, extent = mapping.extent): DecisionRequest => ({
  kind: "trace",
  ...pairOf(mapping),
  partial: extent === "partial",
});

const turnDown = (mapping: PendingMapping): DecisionRequest => ({ kind: "untrace", ...pairOf(mapping) });

const CONTROLS_SHOWN = 10;

/** What waits to be confirmed. A batch is exactly what is listed. */
export function Mappings() {
  const { data: all = [], error } = useMappings();
  useDecidingOn(all);
  const [{ only, limit }, setView] = useState<{ only?: Extent; limit: number }>({ limit: CONTROLS_SHOWN });
  if (all.length === 0) return <ErrorNotice error={error} />;
  const of = (extent?: Extent) => all.filter((mapping) => mapping.extent === (extent ?? mapping.extent));
  const groups = [...Map.groupBy(of(only), ({ control }) => control)];
  const shown = groups.slice(0, limit);
  const listed = shown.flatMap(([, mappings]) => mappings);
  return (
    <section className="card stack" aria-label="Mappings">
      <div className="spread">
        <h2>{plural(all.length, "mapping")} to confirm</h2>
        <div className="segments">
          {[undefined, ...EXTENTS].map((extent) => (
            <Button key={extent ?? ""} aria-pressed={only === extent} onClick={() => setView({ only: extent, limit })}>
              {label(extent ?? "all")} <b>{formatCount(of(extent).length)}</b>
            </Button>
          ))}
        </div>
      </div>
      <p className="muted">
        These proposals do not count as coverage until you confirm them. If you decline a control's full mappings, the
        next run drafts requirements for it.
      </p>
      {shown.map(([control, mappings]) => (
        <div key={control} className="stack">
          <h3>
            <span className="id">{control}</span> {mappings[0]?.controlTitle}
          </h3>
          <p className="muted control-text">
            <ControlText text={mappings[0]?.controlText ?? ""} />
          </p>
          {mappings.map((mapping) => (
            <Mapping key={mapping.candidate} mapping={mapping} />
          ))}
        </div>
      ))}
      <div className="buttons">
        {groups.length > limit && (
          <Button className="quiet" onClick={() => setView({ only, limit: groups.length })}>
            List all {plural(groups.length, "control")}
          </Button>
        )}
        <Button needs="reviewer" disabled={listed.length === 0} onClick={() => decide(listed.map(turnDown))}>
          Decline the {formatCount(listed.length)} listed
        </Button>
        <Button
          needs="reviewer"
          className="primary"
          disabled={listed.length === 0}
          onClick={() => decide(listed.map((mapping) => confirm(mapping)))}
        >
          Confirm the {formatCount(listed.length)} listed
        </Button>
      </div>
    </section>
  );
}

function Mapping({ mapping }: { mapping: PendingMapping }) {
  const { control, candidate, requirement, text, extent, reason, by, reopened } = mapping;
  const other = extent === "full" ? "partial" : "full";
  return (
    <article className="notice stack" aria-label={`${requirement} for ${control}`}>
      <p>
        <CandidateLink id={candidate} name={requirement} /> <Badge tone="info">Proposed: {extent}</Badge>{" "}
        {reopened && <Badge tone="warn">Reworded since</Badge>} {text}
      </p>
      <div className="spread">
        <p className="caption">{reason ? `${by}: ${reason}` : `Traced by ${by}`}</p>
        <div className="buttons">
          <Button needs="reviewer" className="quiet small" onClick={() => decide([turnDown(mapping)])}>
            Decline
          </Button>
          <Button needs="reviewer" className="quiet small" onClick={() => decide([confirm(mapping, other)])}>
            Confirm as {other}
          </Button>
          <Button needs="reviewer" className="small" onClick={() => decide([confirm(mapping)])}>
            Confirm
          </Button>
        </div>
      </div>
    </article>
  );
}
