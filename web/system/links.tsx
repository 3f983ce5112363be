import { useState } from "react";
import type { SystemModel } from "../../src/domain/system-model.js";
import type { Row } from "../../src/server/api.js";
import { ConfirmDialog } from "../dialogs/dialog.js";
import { Button } from "../parts/button.js";
import { decideOn, type Subject, selectedSubject } from "../state/decisions.js";
import { goTo, openDialog } from "../state/navigation.js";
import { filter } from "../state/queue-view.js";
import { Checklist } from "./checklist.js";
import { elementOptions } from "./forms.js";
import { useSystem } from "./query.js";

const linkedIn = (model: SystemModel, row: Row) => ({
  elements: model.elements.filter(({ id }) => row.elements.includes(id)),
  threats: model.threats.filter(({ id }) => row.threats.includes(id)),
});

/** The elements that a candidate concerns and the threats that it answers, by name. */
export function SystemLinks({ row }: { row: Row }) {
  const model = useSystem();
  if (model.elements.length + model.threats.length === 0) return null;
  const { elements, threats } = linkedIn(model, row);
  return (
    <div className="chips system-links">
      {elements.map(({ id, name }) => (
        <Button
          key={id}
          className="small"
          title="Show it in the system model"
          onClick={() => goTo("system", { element: id })}
        >
          {name}
        </Button>
      ))}
      {threats.map(({ id, title }) => (
        <Button
          key={id}
          className="small threat"
          title="Show what addresses this threat"
          onClick={() => filter({ threat: id })}
        >
          Threat: {title}
        </Button>
      ))}
      <Button
        needs="reviewer"
        className="quiet small"
        onClick={() => openDialog(<LinksDialog model={model} row={row} subject={selectedSubject()} />)}
      >
        Change elements and threats
      </Button>
    </div>
  );
}

function LinksDialog({ model, row, subject }: { model: SystemModel; row: Row; subject: Subject }) {
  const linked = linkedIn(model, row);
  const before = { elements: linked.elements.map(({ id }) => id), threats: linked.threats.map(({ id }) => id) };
  const [links, setLinks] = useState(before);
  const isSame = (list: keyof typeof before): boolean =>
    String(links[list].toSorted()) === String(before[list].toSorted());
  return (
    <ConfirmDialog
      title={`Elements and threats of ${row.requirement ?? row.id}`}
      action="Save"
      disabled={isSame("elements") && isSame("threats")}
      onConfirm={() => decideOn(subject, { kind: "link", ...links })}
    >
      <p className="muted">{row.text}</p>
      <Checklist
        label="Elements"
        options={elementOptions(model.elements)}
        chosen={links.elements}
        onChange={(elements) => setLinks({ ...links, elements })}
      />
      <Checklist
        label="Threats"
        options={model.threats.map(({ id, title }) => [id, title])}
        chosen={links.threats}
        onChange={(threats) => setLinks({ ...links, threats })}
      />
    </ConfirmDialog>
  );
}
