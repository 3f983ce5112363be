import type { Control } from "../domain/catalog.js";
import { byId, unique } from "../domain/collections.js";
import { digest } from "../domain/digest.js";
import type { Requirement, Specification } from "../domain/specification.js";
import { joined, oneLine } from "../text/plain-text.js";
import { type CatalogCoverage, coverageByCatalog } from "./catalogs.js";
import { asSentence, controlName, remarksOn, standingOf } from "./control-record.js";
import { fileNamer } from "./file-names.js";
import { writeJson } from "./json.js";
import { hardBreaks, markdownText } from "./markdown-text.js";
import { evidenceText, type RequirementRecord, recorderFor, tracedId } from "./requirement-record.js";
import { dateOf, documentName, outstandingFacts, productionFacts, versionFacts } from "./summary.js";
import type { Trace } from "./trace.js";
import { uuidOf } from "./uuid.js";

/** Tells reqfuse's properties from NIST's own. */
const NAMESPACE = "urn:reqfuse:oscal";

const TRESTLE_NAMESPACE = "https://oscal-compass.github.io/compliance-trestle/schemas/oscal";

const NIST_LABEL = /^([A-Z]{2})-0*(\d+)(?:\(0*(\d+)\))?$/;

/** OSCAL's ids are XML names: AC-2(1) is `ac-2.1`, as in NIST's catalogue, and 8.5 is `_8.5`. */
export function tokenOf(control: Pick<Control, "id" | "sourceId" | "publishedId">): string {
  const id = control.sourceId ?? control.publishedId ?? control.id;
  const [, family, number, enhancement] = NIST_LABEL.exec(id) ?? [];
  if (family) return joined([`${family.toLowerCase()}-${number}`, enhancement], ".");
  const name = id.replace(/[^\p{L}\p{N}._-]/gu, (character) => `_x${character.codePointAt(0)?.toString(16)}_`);
  return /^[\p{L}_]/u.test(name) ? name : `_${name}`;
}

/** OSCAL's prose is Markdown. */
export const prose = (text: string): string => hardBreaks(markdownText(text.trim()));
export const line = (text: string): string => markdownText(oneLine(text));

/** The schema forbids an empty list. */
const unlessEmpty = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined);

function propertiesOf(values: Record<string, string>) {
  const properties = Object.entries(values).map(([name, value]) => ({
    name: name.toLowerCase().replace(/[ _]/g, "-"),
    ns: NAMESPACE,
    value: oneLine(value),
  }));
  return unlessEmpty(properties.filter(({ value }) => value));
}

/** Each catalogue, with where a compliance-trestle workspace keeps it. The path is part of a URI, so it is ASCII. */
export function catalogFiles(specification: Specification): (CatalogCoverage & { path: string })[] {
  const fileName = fileNamer();
  return coverageByCatalog(specification).map((catalog) => ({
    ...catalog,
    path: `catalogs/${fileName(catalog.name.replace(/\P{ASCII}/gu, ""))}/catalog.json`,
  }));
}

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
      uncovered.map((control) => `${controlName(control)}: ${standingOf(control)}. ${remarksOn(control)}`),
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

export const metadataOf = (title: string, specification: Specification) => ({
  title: line(title),
  "last-modified": dateOf(specification),
  version: oneLine(specification.baseline?.name ?? specification.updatedAt),
  "oscal-version": "1.1.3",
});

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
