import { useState } from "react";
import { catalogOf } from "../../src/domain/catalog-coverage.js";
import { placeholdersOf } from "../../src/domain/placeholders.js";
import { formatCount, plural } from "../../src/domain/wording.js";
import type { ControlAccount, Coverage, Overview } from "../../src/server/api.js";
import { askForControlValues } from "../coverage/control-values.js";
import { askForExclusion, askForRequirement } from "../dialogs/forms.js";
import { Badge, type Tone } from "../parts/badge.js";
import { Button } from "../parts/button.js";
import { Table } from "../parts/table.js";
import { ControlText } from "../parts/text.js";
import { CatalogList } from "../reuse/catalog-list.js";
import { askIfCovered } from "../reuse/traces.js";
import { decide } from "../state/decisions.js";
import { goTo, showQueue } from "../state/navigation.js";
import { useQueueView } from "../state/queue-view.js";
import { label } from "../wording.js";

const TONES: Record<Coverage, Tone> = {
  covered: "good",
  open: "info",
  "not-applicable": "plain",
  "risk-accepted": "warn",
  failed: "bad",
};
const PAGE = 100;

type Props = Pick<Overview["status"], "controls" | "catalogs" | "failures" | "verification">;

export function ControlsTable({ controls: all, catalogs, failures, verification }: Props) {
  const [catalog, setCatalog] = useState<string>();
  const controls = catalog === undefined ? all : all.filter((control) => catalogOf(control) === catalog);
  const [{ only, limit }, setView] = useState<{ only?: Coverage; limit: number }>({ limit: PAGE });
  const groups = Map.groupBy(controls, ({ coverage }) => coverage);
  const failed = Map.groupBy(failures, ({ control }) => control);
  const drafted = new Set(useQueueView(({ rows }) => rows).flatMap((row) => row.controls));
  const listed = only ? (groups.get(only) ?? []) : controls;
  return (
    <section className="card stack">
      <div className="spread">
        <h2>Controls</h2>
        <div className="segments">
          {[undefined, ...(Object.keys(TONES) as Coverage[])].map((coverage) => (
            <Button
              key={coverage ?? ""}
              aria-pressed={only === coverage}
              onClick={() => setView({ only: coverage, limit: PAGE })}
            >
              {label(coverage ?? "all")} <b>{formatCount((coverage ? groups.get(coverage) : controls)?.length ?? 0)}</b>
            </Button>
          ))}
        </div>
      </div>
      <CatalogList catalogs={catalogs} chosen={catalog} onChoose={setCatalog} />
      <Table columns={["Control", "What it asks", "Coverage"]}>
        {listed.slice(0, limit).map((control) => (
          <ControlRow
            key={control.id}
            control={control}
            verification={verification}
            drafted={drafted.has(control.id)}
            failedCalls={failed.get(control.id)?.length ?? 0}
          />
        ))}
      </Table>
      {listed.length === 0 && <p className="muted">No control is {label(only ?? "listed").toLowerCase()}.</p>}
      {listed.length > limit && (
        <Button onClick={() => setView({ only, limit: listed.length })}>Show all {formatCount(listed.length)}</Button>
      )}
    </section>
  );
}

interface RowProps {
  control: ControlAccount;
  /** Whether it has any candidate. */
  drafted: boolean;
  failedCalls: number;
  verification: Overview["status"]["verification"];
}

function ControlRow({ control, drafted, failedCalls, verification }: RowProps) {
  const { id, title, text, coverage, reason, confirmedBy, requirements, unread, partial, coveredBy } = control;
  const statuses = Map.groupBy(requirements, (requirement) => verification[requirement]);
  const excluded = coverage === "not-applicable";
  return (
    <tr>
      <th scope="row" className="id">
        {id}
      </th>
      <td className="grow">
        {title && <b>{title}</b>}
        <p className="muted clamped" title={text}>
          <ControlText text={text} />
        </p>
        {reason && (
          <p className="quote">
            <b>
              {excluded ? (confirmedBy ?? "The models") : coverage === "failed" ? "Last failure" : label(coverage)}:
            </b>{" "}
            {reason}
          </p>
        )}
      </td>
      <td className="whole">
        <Badge tone={excluded && !confirmedBy ? "warn" : TONES[coverage]}>
          {label(coverage)}
          {excluded && !confirmedBy && ", to confirm"}
        </Badge>
        {requirements.length > 0 && (
          <p className="caption" title={requirements.join(", ")}>
            {plural(requirements.length, "requirement")}
            {partial && `, ${formatCount(partial.length)} in part`}
          </p>
        )}
        {coveredBy && <p className="caption">Covered together, confirmed by {coveredBy}</p>}
        {requirements.some((requirement) => requirement in verification) && (
          <p className="caption">{`${statuses.get("verified")?.length ?? 0} of ${requirements.length} verified`}</p>
        )}
        {statuses.has("failed") && <Badge tone="bad">{statuses.get("failed")?.length} failed</Badge>}
        {coverage === "open" && !drafted && <p className="caption">No drafts</p>}
        {failedCalls > 0 && <p className="caption">{plural(failedCalls, "failed call")}</p>}
      </td>
      <td className="whole end">
        {excluded ? (
          <>
            {!confirmedBy && (
              <Button needs="reviewer" className="small" onClick={() => askForExclusion(control)}>
                Confirm
              </Button>
            )}
            <Button
              needs="reviewer"
              className="quiet small"
              onClick={() => decide([{ kind: "applicable", control: id }])}
            >
              It applies
            </Button>
          </>
        ) : (
          <>
            {coverage !== "covered" && partial && (
              <Button needs="reviewer" className="quiet small" onClick={() => askIfCovered(control)}>
                Mark as covered
              </Button>
            )}
            {requirements.length > 0 && placeholdersOf(control).length > 0 && (
              <Button needs="reviewer" className="quiet small" onClick={() => askForControlValues(control)}>
                Set its values
              </Button>
            )}
            {requirements.length === 0 && (
              <Button needs="reviewer" className="quiet small" onClick={() => askForExclusion(control)}>
                Not applicable
              </Button>
            )}
            <Button needs="reviewer" className="quiet small" onClick={() => askForRequirement(id)}>
              Add requirement
            </Button>
            {coverage === "failed" ? (
              <Button needs="owner" className="small" onClick={() => goTo("run")}>
                Run again
              </Button>
            ) : (
              drafted && (
                <Button
                  className="small"
                  onClick={() => showQueue({ control: id, show: unread > 0 ? "unread" : "all", unfolded: [id] })}
                >
                  {unread > 0 ? `Read ${formatCount(unread)}` : "Show"}
                </Button>
              )
            )}
          </>
        )}
      </td>
    </tr>
  );
}
