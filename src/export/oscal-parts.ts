// What OSCAL's component definitions and catalogues share.

import type { Control } from "../domain/catalog.js";
import type { Specification } from "../domain/specification.js";
import { dateOf } from "../domain/specification.js";
import { joined, oneLine } from "../text/plain-text.js";
import { type CatalogCoverage, coverageByCatalog } from "./catalogs.js";
import { fileNamer } from "./file-names.js";
import { hardBreaks, markdownText } from "./markdown-text.js";

/** Tells reqfuse's properties from NIST's own. */
const NAMESPACE = "urn:reqfuse:oscal";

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
export const unlessEmpty = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined);

export function propertiesOf(values: Record<string, string>) {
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

export const metadataOf = (title: string, specification: Specification) => ({
  title: line(title),
  "last-modified": dateOf(specification),
  version: oneLine(specification.baseline?.name ?? specification.updatedAt),
  "oscal-version": "1.1.3",
});
