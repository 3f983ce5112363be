// The dialogs that correct the system model.

import { useState } from "react";
import { PRIORITIES, type Priority } from "../../src/domain/candidate.js";
import { unique } from "../../src/domain/collections.js";
import {
  ELEMENT_KINDS,
  type Element,
  type ElementKind,
  type Flow,
  type SystemModel,
  type Threat,
} from "../../src/domain/system-model.js";
import type { DecisionRequest } from "../../src/server/api.js";
import { FormDialog } from "../dialogs/form-dialog.js";
import { optionsOf } from "../dialogs/forms.js";
import { decide } from "../state/decisions.js";
import { openDialog } from "../state/navigation.js";
import { Checklist } from "./checklist.js";

export const elementOptions = (elements: Element[]): [string, string][] => elements.map(({ id, name }) => [id, name]);

export const zonesOf = ({ elements }: SystemModel): string[] =>
  unique(elements.map(({ zone }) => zone)).filter(Boolean);

/** Call it as a dialog opens. It decides nothing if the values are as they were then. */
function saving(before: object | undefined) {
  return (request: DecisionRequest, values: object): void => {
    if (JSON.stringify({ ...before, ...values }) !== JSON.stringify(before)) decide([request]);
  };
}

export function askForElement(model: SystemModel, old?: Element): void {
  const save = saving(old);
  openDialog(
    <FormDialog
      title={old ? `Correct ${old.name}` : "Add an element"}
      fields={{
        name: { label: "Name", value: old?.name, required: true },
        kind: { label: "Kind", value: old?.kind ?? "application", options: optionsOf(ELEMENT_KINDS) },
        zone: { label: "Zone (existing or new)", value: old?.zone, suggestions: zonesOf(model) },
        others: { label: "Other names, one per line", value: old?.otherNames.join("\n"), rows: 2 },
      }}
      action="Save"
      onConfirm={({ kind, others, ...rest }) => {
        const values = { ...rest, otherNames: others.split("\n").flatMap((name) => name.trim() || []) };
        save({ kind: "element", element: old?.id, type: kind as ElementKind, ...values }, { ...values, kind });
      }}
    />,
  );
}

export function askToJoin({ elements }: SystemModel, other: Element): void {
  const options = elementOptions(elements.filter(({ id }) => id !== other.id));
  openDialog(
    <FormDialog
      title={`Join ${other.name} to another element`}
      lead="That element takes over its names, passages, flows, threats and requirements."
      fields={{ element: { label: "It is the same as", options: [["", "Choose…"], ...options], required: true } }}
      action="Join"
      onConfirm={({ element }) => decide([{ kind: "join", element, other: other.id }])}
    />,
  );
}

export function askForZone(zone: string): void {
  const save = saving({ name: zone });
  openDialog(
    <FormDialog
      title={`Rename ${zone}`}
      lead="Enter another zone's name to join the two. Leave it empty to remove the zone and keep its elements."
      fields={{ name: { label: "Name", value: zone } }}
      action="Save"
      onConfirm={(values) => save({ kind: "zone", zone, ...values }, values)}
    />,
  );
}

export function askForFlow({ elements }: SystemModel, old?: Flow): void {
  const save = saving(old);
  const options: [string, string][] = [["", "Choose…"], ...elementOptions(elements)];
  openDialog(
    <FormDialog
      title={old ? `Correct ${old.id}` : "Add a flow"}
      fields={{
        label: { label: "What it carries, and how", value: old?.label, required: true },
        from: { label: "From", value: old?.from, options, required: true },
        to: { label: "To", value: old?.to, options, required: true },
      }}
      action="Save"
      onConfirm={(values) => save({ kind: "flow", flow: old?.id, ...values }, values)}
    />,
  );
}

export const askForThreat = (model: SystemModel, old?: Threat): void =>
  openDialog(<ThreatDialog model={model} old={old} />);

function ThreatDialog({ model, old }: { model: SystemModel; old?: Threat }) {
  const [save] = useState(() => saving(old));
  const [elements, setElements] = useState(old?.elements ?? []);
  return (
    <FormDialog
      title={old ? `Correct ${old.id}` : "Add a threat"}
      fields={{
        title: { label: "Title", value: old?.title, required: true },
        attacker: { label: "Attacker", value: old?.attacker },
        entryPoint: { label: "Entry point", value: old?.entryPoint },
        consequence: { label: "Consequence", value: old?.consequence },
        severity: { label: "Severity", value: old?.severity ?? "medium", options: optionsOf(PRIORITIES) },
      }}
      action="Save"
      onConfirm={({ severity, ...texts }) => {
        const values = { ...texts, elements, severity: severity as Priority };
        save({ kind: "threat", threat: old?.id, ...values }, values);
      }}
    >
      <Checklist label="Elements" options={elementOptions(model.elements)} chosen={elements} onChange={setElements} />
    </FormDialog>
  );
}

export function askForText(
  title: string,
  old: string | undefined,
  requestFor: (text: string) => DecisionRequest,
): void {
  const save = saving({ text: old });
  openDialog(
    <FormDialog
      title={title}
      lead="This becomes a passage of the description. Models get it with the next run, and requirements can cite it."
      fields={{ text: { label: "Text", value: old, rows: 4, required: true } }}
      action="Save"
      onConfirm={(values) => save(requestFor(values.text), values)}
    />,
  );
}

export function askForSystemName(old: string): void {
  const save = saving({ name: old });
  openDialog(
    <FormDialog
      title="Name the system"
      lead="The documents' title page and footer carry this name."
      fields={{ name: { label: "Name (empty uses the description's title)", value: old } }}
      action="Save"
      onConfirm={({ name }) => save({ kind: "name-system", name }, { name })}
    />,
  );
}
