import { readFileSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { type Document as AsciiDocument, Extensions, type IncludeProcessorDslInterface, load } from "@asciidoctor/core";
import { ReqfuseError } from "../domain/errors.js";
import { LIMITS } from "../domain/limits.js";
import type { Document } from "../files/blocks.js";
import { readHtml } from "../files/html.js";
import { type InputFile, malformed, megabytes } from "../files/input-file.js";
import { textOf } from "../files/text.js";
import type { Neighbours } from "./neighbours.js";

/** Two files that each include the other twice would otherwise never end. */
const MOST_INCLUDES = 5000;

/** As in `3*|cell` and `cols="3*"`. */
const REPEATED_CELL = /(?<!\d)(\d+)\*[<^>.\da-z]{0,5}[|",\]]/g;
const MOST_CELLS = 100_000;

/** Fixed, whatever the document sets: no file is read but by an include, and the text never depends on the clock. */
const ATTRIBUTES = {
  showtitle: "",
  "max-attribute-value-size": 4096,
  "user-home": ".",
  "toc!": "",
  "data-uri!": "",
  "icons!": "",
  "source-highlighter!": "",
  ...Object.fromEntries(
    ["date", "time", "datetime", "year"].flatMap((unit) => [
      [`doc${unit}`, ""],
      [`local${unit}`, ""],
    ]),
  ),
};

export async function readAsciidoc(file: InputFile, neighbours: Neighbours): Promise<Document> {
  const home = dirname(neighbours.path);
  const registry = Extensions.create();
  const spent = { includes: 0, bytes: 0, cells: 0 };
  const checked = (text: string): string => {
    for (const [, copies] of text.matchAll(REPEATED_CELL)) spent.cells += Number(copies);
    if (spent.cells <= MOST_CELLS) return text;
    throw new ReqfuseError(`${file.name} repeats table cells past the limit of ${MOST_CELLS}. Split it.`, {
      code: "limit",
    });
  };

  // This takes over, and drops, only the includes that may not be read. Asciidoctor does the others, with their options.
  registry.includeProcessor(function (this: IncludeProcessorDslInterface) {
    this.handles((document: AsciiDocument, target: string) => {
      const path = neighbours.find(target, document.reader.cursor.dir ?? home);
      spent.bytes += path ? statSync(path).size : 0;
      if (++spent.includes <= MOST_INCLUDES && spent.bytes <= LIMITS.fileBytes) {
        if (path) checked(readFileSync(path, "utf8"));
        return !path;
      }
      const limits = `${MOST_INCLUDES} files or ${megabytes(LIMITS.fileBytes)}`;
      throw new ReqfuseError(
        `${file.name} includes more than the limit of ${limits}. Check that it does not include itself.`,
        { code: "limit" },
      );
    });
    this.process(() => {});
  });

  try {
    // The guard above stands in for Asciidoctor's, which follows links and keeps a chapter from its parent folder.
    const options = {
      safe: "unsafe",
      base_dir: home,
      attributes: ATTRIBUTES,
      extension_registry: registry,
      logger: null,
    };
    const document = await load(checked(textOf(file)), options);
    // An inline SVG is read from disk, past the guard.
    document.converter.readSvgContents = async () => null;
    // {docdir} must be the real folder for includes, but the text must not depend on where the file lies.
    const html = (await document.convert()).replaceAll(home, (path) => (dirname(path) === path ? path : "."));
    for (const [name, isWhole] of Object.entries(document.catalog.includes)) {
      for (const extension of isWhole ? [".adoc", ".asciidoc", ".txt"] : [])
        neighbours.included.add(resolve(home, name + extension));
    }
    return readHtml(`<style>.line-through{text-decoration:line-through}</style>${html}`, file.name);
  } catch (error) {
    throw error instanceof Error && error.cause instanceof ReqfuseError
      ? error.cause
      : malformed(file.name, "AsciiDoc", error);
  }
}
