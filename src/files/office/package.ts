import { posix } from "node:path";
import { type Element, isTag } from "domhandler";
import { unpack } from "../archive.js";
import type { InputFile } from "../input-file.js";
import { descendants, parseMarkup } from "../markup.js";
import { textOf } from "../text.js";

/** One XML file within a DOCX or a PPTX, and the parts that it refers to. */
export interface Part {
  root: Element | undefined;
  /** The path within the package, or the outside address, that a relationship's id stands for. */
  target(id: string | undefined): string | undefined;
  open(id: string | undefined): Part | undefined;
  /** The parts of a kind, such as "styles" or "header". */
  related(kind: string): Part[];
}

/** Opens an Office file at its main part. `entries` holds the bytes of all parts, images included. */
export async function openPackage(file: InputFile): Promise<{ main: Part; entries: Map<string, Uint8Array> }> {
  const entries = await unpack(file);
  const parts = new Map<string, Part>();

  function rootAt(path: string): Element | undefined {
    const bytes = entries.get(path);
    if (!bytes?.length) return undefined;
    return parseMarkup(textOf({ name: file.name, bytes: Buffer.from(bytes) }), { place: file.name, xml: true }).find(
      isTag,
    );
  }

  function partAt(path: string): Part {
    const known = parts.get(path);
    if (known) return known;
    const { dir, base } = posix.parse(path);
    const relationships = descendants(rootAt(posix.join(dir, "_rels", `${base}.rels`)), "Relationship").map(
      ({ attribs: { Id, Type = "", Target = "", TargetMode } }) => ({
        id: Id,
        kind: posix.basename(Type),
        target: TargetMode === "External" ? Target : posix.resolve("/", dir, Target).slice(1),
      }),
    );
    const targets = new Map(relationships.map(({ id, target }) => [id, target]));
    const part: Part = {
      root: rootAt(path),
      target: (id) => targets.get(id),
      open: (id) => (targets.has(id) ? partAt(targets.get(id) ?? "") : undefined),
      related: (kind) => relationships.filter((one) => one.kind === kind).map(({ target }) => partAt(target)),
    };
    parts.set(path, part);
    return part;
  }

  const main = partAt("").related("officeDocument")[0] ?? partAt("word/document.xml");
  if (!main.root) throw new Error("it has no main part");
  return { main, entries };
}
