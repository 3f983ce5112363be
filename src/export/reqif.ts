import { html } from "hono/html";
import type { ControlAccount, Specification } from "../domain/specification.js";
import { catalogName, remarksOn, statusLabel } from "./control-record.js";
import { type ObjectType, ReqifElements, STRING_LIMIT, type Xml } from "./reqif-elements.js";
import { REQUIREMENT_FIELDS, type RequirementField, recorderFor } from "./requirement-record.js";
import { documentName } from "./summary.js";
import { tracesOf } from "./trace.js";

/** The names by which importers recognise an id, a title and a text. */
const STANDARD = { id: "ReqIF.ForeignID", title: "ReqIF.Name", text: "ReqIF.Text" };

const standardNames: Partial<Record<RequirementField, string>> = STANDARD;
const PROSE = new Set<RequirementField>(["text", "verification", "passages", "notes"]);

const REQUIREMENT: ObjectType = {
  name: "Requirement",
  attributes: REQUIREMENT_FIELDS.map(({ name, label }) => ({
    name: standardNames[name] ?? label,
    prose: PROSE.has(name),
  })),
};

const CONTROL_ATTRIBUTES: { name: string; prose: boolean; of(control: ControlAccount): string }[] = [
  { name: STANDARD.id, prose: false, of: ({ id }) => id },
  { name: STANDARD.title, prose: false, of: ({ title }) => title ?? "" },
  { name: STANDARD.text, prose: true, of: ({ text }) => text },
  { name: "Catalogue", prose: false, of: catalogName },
  { name: "Coverage", prose: false, of: statusLabel },
  { name: "Remarks", prose: true, of: remarksOn },
];

const CONTROL: ObjectType = { name: "Control", attributes: CONTROL_ATTRIBUTES };

const RELATION = "Derived from";

function objects(specification: Specification, reqif: ReqifElements): Xml[] {
  const recordOf = recorderFor(specification);
  return [
    ...specification.requirements.map((requirement) => {
      const record = recordOf(requirement);
      return reqif.object(
        REQUIREMENT,
        requirement,
        REQUIREMENT_FIELDS.map(({ name }) => record[name]),
      );
    }),
    ...specification.controls.map((control) =>
      reqif.object(
        CONTROL,
        { id: control.id },
        CONTROL_ATTRIBUTES.map(({ of }) => of(control)),
      ),
    ),
  ];
}

const relations = (specification: Specification, reqif: ReqifElements): Xml[] =>
  tracesOf(specification).flatMap(({ control, requirements }) =>
    requirements.map(({ key }) => {
      const ends = [
        reqif.reference("TYPE", "SPEC-RELATION-TYPE", "type", RELATION),
        reqif.reference("SOURCE", "SPEC-OBJECT", "object", REQUIREMENT.name, key),
        reqif.reference("TARGET", "SPEC-OBJECT", "object", CONTROL.name, control.id),
      ];
      return html`<SPEC-RELATION ${reqif.identity("relation", key, control.id, RELATION)}>${ends}</SPEC-RELATION>\n`;
    }),
  );

/** Two documents, of requirements and of controls, with a link from each requirement to its controls. */
export function writeReqif(specification: Specification): string {
  const { project, updatedAt, requirements, controls } = specification;
  const reqif = new ReqifElements(project, updatedAt);
  return String(html`<?xml version="1.0" encoding="UTF-8"?>
<REQ-IF xmlns="http://www.omg.org/spec/ReqIF/20110401/reqif.xsd" xmlns:xhtml="http://www.w3.org/1999/xhtml">
<THE-HEADER><REQ-IF-HEADER IDENTIFIER="${reqif.id("header", updatedAt)}">
<CREATION-TIME>${updatedAt}</CREATION-TIME>
<REQ-IF-TOOL-ID>reqfuse</REQ-IF-TOOL-ID>
<REQ-IF-VERSION>1.0</REQ-IF-VERSION>
<SOURCE-TOOL-ID>reqfuse</SOURCE-TOOL-ID>
<TITLE>${documentName(specification)}</TITLE>
</REQ-IF-HEADER></THE-HEADER>
<CORE-CONTENT><REQ-IF-CONTENT>
<DATATYPES>
<DATATYPE-DEFINITION-STRING ${reqif.identity("datatype", "STRING")} MAX-LENGTH="${STRING_LIMIT}"/>
<DATATYPE-DEFINITION-XHTML ${reqif.identity("datatype", "XHTML")}/>
</DATATYPES>
<SPEC-TYPES>
${reqif.objectType(REQUIREMENT)}${reqif.objectType(CONTROL)}<SPEC-RELATION-TYPE ${reqif.identity("type", RELATION)}/>
<SPECIFICATION-TYPE ${reqif.identity("type", "Document")}/>
</SPEC-TYPES>
<SPEC-OBJECTS>
${objects(specification, reqif)}</SPEC-OBJECTS>
<SPEC-RELATIONS>
${relations(specification, reqif)}</SPEC-RELATIONS>
<SPECIFICATIONS>
${reqif.specification(REQUIREMENT, requirements)}${reqif.specification(
  CONTROL,
  controls.map(({ id }) => ({ id })),
)}</SPECIFICATIONS>
</REQ-IF-CONTENT></CORE-CONTENT>
</REQ-IF>
`);
}
