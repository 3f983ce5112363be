import { extname } from "node:path";
import { type Document, leftOut, withText } from "../../../files/blocks.js";
import type { InputFile } from "../../../files/input-file.js";
import { isPdf } from "../../../files/signature.js";
import { ControlIndex } from "./control-index.js";
import { requirementsIn } from "./document-requirements.js";
import { exportedRequirements } from "./exported-document.js";
import { fileUnderControls, matchHeading } from "./file-under-controls.js";
import { type ImportedRequirements, notRequirements, type ReadOptions } from "./imported.js";
import type { ImportInput } from "./input.js";

/** The team's requirements in a document: found by its layout or, if one is named, by a model. */
export async function readDocument({ file }: ImportInput, options: ReadOptions): Promise<ImportedRequirements> {
  const document = await documentOf(file);
  const blocks = withText(document.blocks);
  const struck = blocks.flatMap(({ text }) => text.match(/(?<=~~)[^~]+(?=~~)/) ?? []);
  const omissions = [...(document.omissions ?? []), ...leftOut(file.name, "struck-out text", struck)];
  const exported = exportedRequirements(blocks);
  if (exported.length > 0) return fileUnderControls({ listed: exported, omissions }, file.name, options);
  if (options.extractor) {
    const { listed, doubts } = await (await import("./extract.js")).extractRequirements(blocks, options.extractor);
    return fileUnderControls({ listed, omissions: [...omissions, ...doubts] }, file.name, options);
  }
  const index = new ControlIndex(options.controls);
  const { found, skipped } = requirementsIn(blocks, (heading) => matchHeading(heading, index) !== undefined);
  return fileUnderControls(
    { listed: found, omissions: [...omissions, ...notRequirements(skipped)], setting: "extractor" },
    file.name,
    options,
  );
}

async function documentOf(file: InputFile): Promise<Document> {
  const extension = extname(file.name).toLowerCase();
  if (isPdf(file) || extension === ".pdf") return (await import("../../../documents/pdf.js")).readPdf(file);
  if (extension === ".docx") return (await import("../../../files/docx.js")).readDocx(file);
  if (extension.startsWith(".htm")) return (await import("../../../documents/web-page.js")).readPage(file);
  return (await import("../../../files/markdown.js")).readMarkdown(file);
}
