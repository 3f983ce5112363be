import type { Control } from "../domain/catalog.js";
import { byId, unique } from "../domain/collections.js";
import { digest } from "../domain/digest.js";
import { evidenceText } from "../domain/evidence.js";
import type { Requirement, Specification } from "../domain/specification.js";
import { outstandingFacts } from "../specification/outstanding.js";
import { joined } from "../text/plain-text.js";
import { asSentence, controlName, remarksOn, statusLabel } from "./control-record.js";
import { writeJson } from "./json.js";
import { catalogFiles, line, metadataOf, propertiesOf, prose, tokenOf, unlessEmpty } from "./oscal-parts.js";
import { type RequirementRecord, recorderFor, tracedId } from "./requirement-record.js";
import { documentName, productionFacts, versionFacts } from "./summary.js";
import type { Trace } from "./trace.js";
import { uuidOf } from "./uuid.js";

const TRESTLE_NAMESPACE = "https://oscal-compass.github.io/compliance-trestle/schemas/oscal";

const evidenceLinks = ({ evidence }: Requirement) =>
  unlessEmpty(
    evidence.flatMap((each) =>
      each.link && URL.canParse(each.link)
        ? { href: new URL(each.link).href, rel: "evidence", text: line(evidenceText(each)) }
        : [],
    ),
  );

function implementedRequirement(
  project: string,
  control: Control,
  requirement: Requirement,
  record: RequirementRecord,
) {
  const { text, passages, evidence: _, ...rest } = record;
  const evidence = requirement.evidence.flatMap((each) => propertiesOf({ evidence: evidenceText(each) }) ?? []);
  return {
    uuid: uuidOf(project, "implemented-requirement", requirement.key, control.id),
    "control-id": tokenOf(control),
    description: prose(text),
    props: [
      ...(propertiesOf({
        "control label": control.id,
        ...rest,
        "control origination": requirement.inheritedFrom ? "inherited" : "",
      }) ?? []),
      ...evidence,
    ],
    links: evidenceLinks(requirement),
    remarks: prose(joined([record.stale && `Stale: ${record.stale}`, passages], "\n")) || undefined,
  };
}

/** All of a control's requirements as one entry. */
function implementedControl(project: string, { control, requirements }: Trace) {
  const stages = unique(requirements.map(({ implementation }) => implementation ?? "planned"));
  return {
    uuid: uuidOf(project, "implemented-control", control.id),
    "control-id": tokenOf(control),
    description: requirements.map((requirement) => prose(`${tracedId(requirement)}: ${requirement.text}`)).join("\n\n"),
    props: [
      {
        name: "implementation-status",
        ns: TRESTLE_NAMESPACE,
        value: stages.length > 1 || control.coverage !== "covered" ? "partial" : stages[0],
      },
    ],
  };
}

/** One per catalogue that a requirement traces to. */
function implementationsOf(specification: Specification, entryPer: "requirement" | "control") {
  const { project } = specification;
  const recordOf = recorderFor(specification);
  const entriesOf = (trace: Trace): object[] =>
    entryPer === "control"
      ? [implementedControl(project, trace)]
      : trace.requirements.map((requirement) =>
          implementedRequirement(project, trace.control, requirement, recordOf(requirement)),
        );
  return catalogFiles(specification).flatMap(({ title, path, traces }) => {
    const entries = traces.filter(({ requirements }) => requirements.length > 0).flatMap(entriesOf);
    const implementation = {
      uuid: uuidOf(project, "control-implementation", title),
      source: `trestle://${path}`,
      description: `Requirements derived from ${line(title)}.`,
      "implemented-requirements": entries,
    };
    return entries.length > 0 ? implementation : [];
  });
}

const listUnder = (lead: string, items: string[]): string | false =>
  items.length > 0 && `${lead}\n\n${items.map((item) => `- ${line(item)}`).join("\n")}`;

/** An implemented requirement needs a control, and would claim that it is met. What does not fit that is remarked on. */
function remarksOf({ controls, requirements, risks }: Specification): string | undefined {
  const listed = byId(controls);
  const uncovered = controls.filter(({ coverage }) => coverage !== "covered");
  const untraced = requirements.filter((requirement) => !requirement.controls.some((id) => listed.has(id)));
  const lists = [
    listUnder(
      "Controls that are not covered:",
      uncovered.map((control) => `${controlName(control)}: ${statusLabel(control)}. ${remarksOn(control)}`),
    ),
    listUnder(
      "Requirements that trace to none of the controls:",
      untraced.map(({ id, text }) => `${id}: ${text}`),
    ),
    listUnder(
      "Accepted risks:",
      risks.map(
        ({ text, reason, owner, reviewBy }) =>
          `${asSentence(text)} Reason: ${asSentence(reason)} ${owner} reviews it by ${reviewBy}.`,
      ),
    ),
  ];
  return joined(lists, "\n\n") || undefined;
}

export function writeOscal(specification: Specification, entryPer: "requirement" | "control" = "requirement"): string {
  const { project, system } = specification;
  const component = {
    uuid: uuidOf(project, "component"),
    type: "software",
    title: line(system.title) || "System",
    description: prose(`The system described in ${system.files.join(", ") || "the project"}.`),
    "control-implementations": unlessEmpty(implementationsOf(specification, entryPer)),
    remarks: remarksOf(specification),
  };
  const facts = {
    ...versionFacts(specification),
    ...outstandingFacts(specification),
    ...productionFacts(specification),
  };
  return writeJson({
    "component-definition": {
      // OSCAL wants a new UUID for the document whenever its content changes, and the same ones for what it describes.
      uuid: uuidOf(project, "component-definition", digest([specification, entryPer])),
      metadata: { ...metadataOf(documentName(specification), specification), props: propertiesOf(facts) },
      components: [component],
    },
  });
}
