import type { Control } from "../domain/catalog.js";
import { byId, groupBy } from "../domain/collections.js";
import { digest } from "../domain/digest.js";
import type { ControlAccount, Specification } from "../domain/specification.js";
import { joined, oneLine } from "../text/plain-text.js";
import { catalogName, controlName, remarksOn, standingOf } from "./control-record.js";
import { writeJson } from "./json.js";
import { hardBreaks, markdownText } from "./markdown-text.js";
import { type RequirementRecord, recorderFor } from "./requirement-record.js";
import { documentName, outstandingFacts, productionFacts } from "./summary.js";
import { uuidOf } from "./uuid.js";

/** Tells reqfuse's properties from NIST's own. */
const NAMESPACE = "urn:reqfuse:oscal";

const NIST_LABEL = /^([A-Z]{2})-0*(\d+)(?:\(0*(\d+)\))?$/;

/** OSCAL's ids are XML names: AC-2(1) is `ac-2.1`, as in NIST's catalogue, and 8.5 is `_8.5`. */
function tokenOf(id: string): string {
  const [, family, number, enhancement] = NIST_LABEL.exec(id) ?? [];
  if (family) return joined([`${family.toLowerCase()}-${number}`, enhancement], ".");
  const name = id.replace(/[^\p{L}\p{N}._-]/gu, (character) => `_x${character.codePointAt(0)?.toString(16)}_`);
  return /^[\p{L}_]/u.test(name) ? name : `_${name}`;
}

/** OSCAL's prose is Markdown. */
const prose = (text: string): string => hardBreaks(markdownText(text.trim()));
const line = (text: string): string => markdownText(oneLine(text));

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

function implementedRequirement(
  project: string,
  control: Pick<Control, "id" | "sourceId" | "publishedId">,
  { key, record }: { key: string; record: RequirementRecord },
) {
  const { text, passages, ...rest } = record;
  return {
    uuid: uuidOf(project, "implemented-requirement", key, control.id),
    "control-id": tokenOf(control.sourceId ?? control.publishedId ?? control.id),
    description: prose(text),
    props: propertiesOf({ "control label": control.id, ...rest }),
    remarks: prose(joined([record.stale && `Stale: ${record.stale}`, passages], "\n")) || undefined,
  };
}

/** One per catalogue that a requirement traces to, with an entry per requirement and control. */
function implementationsOf(specification: Specification) {
  const { project, requirements, controls } = specification;
  const accounts = byId(controls);
  const recordOf = recorderFor(specification);
  const links = requirements.flatMap((requirement) =>
    requirement.controls.map((id) => ({ requirement, id, control: accounts.get(id) })),
  );
  const byCatalog = groupBy(
    links,
    ({ control }) => (control && catalogName(control)) || "Controls outside the selection",
  );
  return [...byCatalog].map(([catalog, traced]) => {
    const resource = { uuid: uuidOf(project, "catalog", catalog), title: line(catalog) };
    const implementation = {
      uuid: uuidOf(project, "control-implementation", catalog),
      source: `#${resource.uuid}`,
      description: `Requirements derived from ${resource.title}.`,
      "implemented-requirements": traced.map(({ requirement, id, control }) =>
        implementedRequirement(project, control ?? { id }, { key: requirement.key, record: recordOf(requirement) }),
      ),
    };
    return { resource, implementation };
  });
}

/** An implemented requirement would claim that the control is met, so these are only remarked on. */
function uncoveredRemarks(controls: ControlAccount[]): string | undefined {
  const items = controls
    .filter(({ coverage }) => coverage !== "covered")
    .map((control) => `- ${line(`${controlName(control)}: ${standingOf(control)}. ${remarksOn(control)}`)}`);
  return items.length > 0 ? `Controls with no requirement:\n\n${items.join("\n")}` : undefined;
}

export function writeOscal(specification: Specification): string {
  const { project, system, updatedAt, controls } = specification;
  const implementations = implementationsOf(specification);
  const resources = unlessEmpty(implementations.map(({ resource }) => resource));
  const component = {
    uuid: uuidOf(project, "component"),
    type: "software",
    title: line(system.title) || "System",
    description: prose(`The system described in ${system.files.join(", ") || "the project"}.`),
    "control-implementations": unlessEmpty(implementations.map(({ implementation }) => implementation)),
    remarks: uncoveredRemarks(controls),
  };
  return writeJson({
    "component-definition": {
      // OSCAL wants a new UUID for the document whenever its content changes, and the same ones for what it describes.
      uuid: uuidOf(project, "component-definition", digest(specification)),
      metadata: {
        title: line(documentName(specification)),
        "last-modified": updatedAt,
        version: updatedAt,
        "oscal-version": "1.1.3",
        props: propertiesOf({ ...outstandingFacts(specification), ...productionFacts(specification) }),
      },
      components: [component],
      "back-matter": resources && { resources },
    },
  });
}
