// The files that a user brings, at any size.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import Papa from "papaparse";
import { docx, pdf } from "../../test/support/office.js";
import { type Prose, times } from "./prose.js";

export type Section = [heading: string, ...paragraphs: string[]];

export const sections = (prose: Prose, count: number): Section[] =>
  times(count, () => [prose.title(), prose.paragraph(), prose.paragraph()]);

const marked = (mark: string) => (parts: Section[]) =>
  parts.flatMap(([heading, ...paragraphs]) => [`${mark} ${heading}`, ...paragraphs]);

export const markdown = (parts: Section[]): string => marked("##")(parts).join("\n\n");

const html = (parts: Section[]): string =>
  parts.map(([heading, ...paragraphs]) => `<h2>${heading}</h2><p>${paragraphs.join("</p><p>")}</p>`).join("\n");

const page = ([heading, ...paragraphs]: Section) =>
  [heading, ...(paragraphs.join(" ").match(/\S.{0,85}(?= |$)/g) ?? [])].map((line, index): [number, number, string] => [
    750 - 14 * index,
    index === 0 ? 16 : 10,
    line,
  ]);

/** By extension. */
export const DOCUMENTS = {
  md: markdown,
  html,
  adoc: (parts: Section[]) => marked("==")(parts).join("\n\n"),
  mht: (parts: Section[]) => `MIME-Version: 1.0\nContent-Type: text/html; charset=utf-8\n\n${html(parts)}`,
  docx: (parts: Section[]) => docx(marked("#")(parts)),
  pdf: (parts: Section[]) => pdf(parts.map(page)),
};

/** With a header. */
export const controlRows = (prose: Prose, count: number, prefix: string): string[][] => [
  ["id", "title", "text"],
  ...times(count, (index) => [`${prefix}-${index + 1}`, prose.title(), prose.sentence()]),
];

export const csv = (rows: unknown[][]): string => Papa.unparse(rows);

export const oscal = ([, ...rows]: string[][]): string =>
  JSON.stringify({
    catalog: {
      metadata: { title: "Controls" },
      controls: rows.map(([id, title, prose]) => ({ id, title, parts: [{ name: "statement", prose }] })),
    },
  });

/** An Open Threat Model with as many flows and threats as elements. */
export function threatModel(prose: Prose, count: number): string {
  const named = (prefix: string, index: number) => ({ id: `${prefix}${index}`, name: `${prose.title()} ${index}` });
  const zones = times(Math.ceil(count / 5), (index) => named("z", index));
  return JSON.stringify({
    otmVersion: "0.2.0",
    project: { name: "Platform" },
    trustZones: zones,
    components: times(count, (index) => ({
      ...named("c", index),
      parent: { trustZone: prose.pick(zones).id },
      threats: [{ threat: `t${index}` }],
    })),
    dataflows: times(count, (index) => ({
      ...named("f", index),
      source: `c${index}`,
      destination: `c${(index + 1 + prose.below(count - 1)) % count}`,
    })),
    threats: times(count, (index) => ({ ...named("t", index), description: prose.sentence() })),
  });
}

/** Writes files into a folder, and returns each one's path. */
export const saverIn =
  (folder: string) =>
  (name: string, content: string | Uint8Array): string => {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return path;
  };
