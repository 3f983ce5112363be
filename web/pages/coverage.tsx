import { useQuery } from "@tanstack/react-query";
import { plural } from "../../src/domain/wording.js";
import type { Overview } from "../../src/server/api.js";
import { ChangeList } from "../candidate/notices.js";
import { GapsSearch } from "../coverage/gaps.js";
import { Matrix } from "../coverage/matrix.js";
import { UncoveredThreats } from "../coverage/threats.js";
import { Button, CandidateLink } from "../parts/button.js";
import { Loaded } from "../parts/states.js";
import { Mappings } from "../reuse/mappings.js";
import { decide } from "../state/decisions.js";
import { detailQuery, overviewQuery } from "../state/details.js";
import { showQueue } from "../state/navigation.js";
import { AdviceText } from "./advice.js";
import { ControlsTable } from "./controls-table.js";
import { FoundChart } from "./found-chart.js";

const STALE_SHOWN = 5;

export function CoveragePage() {
  return (
    <main className="page">
      <GapsSearch />
      <Loaded query={useQuery(overviewQuery)} forDecisions>
        {({ status, advice }) => (
          <>
            <Mappings />
            <div className="columns">
              <section className="card stack">
                <h2>Requirements found</h2>
                <FoundChart advice={advice} />
              </section>
              <section className="card stack">
                <h2>Is it time to stop?</h2>
                <AdviceText advice={advice} />
              </section>
            </div>
            <Stale stale={status.stale} />
            <Matrix controls={status.controls} />
            <UncoveredThreats threats={status.uncoveredThreats} />
            <ControlsTable
              catalogs={status.catalogs}
              controls={status.controls}
              failures={status.failures}
              verification={status.verification}
            />
          </>
        )}
      </Loaded>
    </main>
  );
}

const Stale = ({ stale }: Pick<Overview["status"], "stale">) =>
  stale.length > 0 && (
    <section className="card stack">
      <div className="spread">
        <h2>{plural(stale.length, "stale requirement")}</h2>
        <Button onClick={() => showQueue({ show: "stale" })}>Review them in the queue</Button>
      </div>
      {stale.slice(0, STALE_SHOWN).map(({ candidate }) => (
        <StaleRequirement key={candidate} id={candidate} />
      ))}
    </section>
  );

const StaleRequirement = ({ id }: { id: string }) => (
  <Loaded query={useQuery(detailQuery(id))}>
    {({ requirement, text, changes }) => (
      <div className="notice warn stack">
        <div className="spread">
          <p>
            <CandidateLink id={id} name={requirement} /> <b>{text}</b>
          </p>
          <Button
            needs="reviewer"
            className="small"
            onClick={() => decide([{ kind: "confirm", candidate: id, seenText: text }])}
          >
            Still right
          </Button>
        </div>
        <ChangeList changes={changes} />
      </div>
    )}
  </Loaded>
);
