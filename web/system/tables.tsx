import { namesIn } from "../../src/domain/system-model.js";
import { plural } from "../../src/domain/wording.js";
import type { ElementAccount, SystemAccount, ThreatAccount } from "../../src/review/system-coverage.js";
import { joined } from "../../src/text/plain-text.js";
import { may } from "../connection/team.js";
import { Badge, SeverityBadge } from "../parts/badge.js";
import { Button } from "../parts/button.js";
import { Table } from "../parts/table.js";
import type { Filters } from "../state/filters.js";
import { showQueue } from "../state/navigation.js";
import { label } from "../wording.js";
import { askForElement, askForFlow, askForThreat, askForZone, askToJoin, zonesOf } from "./forms.js";
import { Actions, PartsSection } from "./section.js";

interface Props {
  model: SystemAccount;
  /** The id of the element whose part is shown. Empty for the whole. */
  focus: string;
}

/** Leads to its requirements, and to its candidates that await reading. */
export function Answered({ part, filter }: { part: ElementAccount | ThreatAccount; filter: Partial<Filters> }) {
  const { requirements, unread } = part;
  return (
    <td className="whole answered">
      {requirements.length > 0 && (
        <Button className="link" onClick={() => showQueue({ ...filter, show: "accepted" })}>
          {plural(requirements.length, "requirement")}
        </Button>
      )}
      {unread > 0 && (
        <Button className="link" onClick={() => showQueue(filter)}>
          {unread} to read
        </Button>
      )}
      {"riskAccepted" in part && part.riskAccepted && <Badge tone="warn">Risk accepted</Badge>}
      {requirements.length + unread === 0 && <span className="muted">None</span>}
    </td>
  );
}

export function Elements({ model, focus, onFocus }: Props & { onFocus(element: string): void }) {
  const listed = model.elements.filter(({ id }) => !focus || id === focus);
  return (
    <PartsSection title="Elements" count={listed.length} add={["Add an element", () => askForElement(model)]}>
      <Table columns={["Id", "Element", "Requirements"]}>
        {listed.map((element) => {
          const { id, name, kind, zone, otherNames, passages } = element;
          const others = otherNames.length > 0 && `also called ${otherNames.join(", ")}`;
          return (
            <tr key={id}>
              <td className="id">{id}</td>
              <td className="grow">
                <Button className="link" onClick={() => onFocus(id)}>
                  {name}
                </Button>
                <p className="caption">
                  {joined([label(kind), zone, plural(passages.length, "passage"), others], " · ")}
                </p>
              </td>
              <Answered part={element} filter={{ element: id }} />
              <Actions
                id={id}
                actions={{ Correct: () => askForElement(model, element), Join: () => askToJoin(model, element) }}
              />
            </tr>
          );
        })}
      </Table>
      <div className="chips">
        {!focus &&
          zonesOf(model).map((zone) => (
            <Button
              key={zone}
              className="small"
              title="Rename or remove it"
              disabled={!may("reviewer")}
              onClick={() => askForZone(zone)}
            >
              <span className="cut">Zone: {zone}</span>
            </Button>
          ))}
      </div>
    </PartsSection>
  );
}

export function Flows({ model, focus }: Props) {
  const nameOf = namesIn(model);
  const listed = model.flows.filter(({ from, to }) => !focus || from === focus || to === focus);
  return (
    <PartsSection title="Flows" count={listed.length} add={["Add a flow", () => askForFlow(model)]}>
      <Table columns={["Id", "Flow"]}>
        {listed.map((flow) => (
          <tr key={flow.id}>
            <td className="id">{flow.id}</td>
            <td className="grow">
              <b>
                {nameOf(flow.from)} → {nameOf(flow.to)}
              </b>{" "}
              <span className="muted">{flow.label}</span>
            </td>
            <Actions id={flow.id} actions={{ Correct: () => askForFlow(model, flow) }} />
          </tr>
        ))}
      </Table>
    </PartsSection>
  );
}

export function Threats({ model, focus }: Props) {
  const nameOf = namesIn(model);
  const listed = model.threats.filter(({ elements }) => !focus || elements.includes(focus));
  return (
    <PartsSection title="Threats" count={listed.length} add={["Add a threat", () => askForThreat(model)]}>
      <Table columns={["Id", "Threat", "Requirements"]}>
        {listed.map((threat) => (
          <tr key={threat.id}>
            <td className="id">{threat.id}</td>
            <td className="grow">
              <b>{threat.title}</b> <SeverityBadge level={threat.severity} />
              <p className="muted">{joined([threat.attacker, threat.entryPoint, threat.consequence], " → ")}</p>
              <p className="caption">{threat.elements.map(nameOf).join(" · ")}</p>
            </td>
            <Answered part={threat} filter={{ threat: threat.id }} />
            <Actions id={threat.id} actions={{ Correct: () => askForThreat(model, threat) }} />
          </tr>
        ))}
      </Table>
    </PartsSection>
  );
}
