import { plural } from "../../src/domain/wording.js";
import type { ThreatAccount } from "../../src/review/system-coverage.js";
import { SeverityBadge } from "../parts/badge.js";
import { Button } from "../parts/button.js";
import { Table } from "../parts/table.js";
import { askForRisk } from "../requirements/risk-dialog.js";
import { Answered } from "../system/tables.js";
import { GapsButton } from "./gaps.js";

export const UncoveredThreats = ({ threats }: { threats: ThreatAccount[] }) =>
  threats.length > 0 && (
    <section className="card stack" aria-label="Uncovered threats">
      <h2>{plural(threats.length, "threat")} with no accepted requirement</h2>
      <Table columns={["Id", "Threat", "Candidates"]}>
        {threats.map((threat) => (
          <tr key={threat.id}>
            <td className="id">{threat.id}</td>
            <td className="grow">
              {threat.title} <SeverityBadge level={threat.severity} />
            </td>
            <Answered part={threat} filter={{ threat: threat.id }} />
            <td className="whole end">
              <Button needs="approver" className="quiet small" onClick={() => askForRisk(threat.id, threat.title)}>
                Accept the risk
              </Button>
              <GapsButton focus={{ threat: threat.id }} about={`“${threat.title}”`} />
            </td>
          </tr>
        ))}
      </Table>
    </section>
  );
