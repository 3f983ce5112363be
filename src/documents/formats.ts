import type { Document } from "../files/blocks.js";
import type { InputFile } from "../files/input-file.js";
import type { Diagram } from "./diagrams/diagram.js";
import { IMAGE_EXTENSIONS } from "./image-types.js";
import type { Neighbours } from "./neighbours.js";

export interface DescriptionDocument extends Document {
  /** Draws each figure that the file does not hold as an image, by its `source`. */
  renderers?: Map<string, () => Promise<Uint8Array>>;
  diagrams?: Diagram[];
}

export type Reader = (file: InputFile, neighbours: Neighbours) => DescriptionDocument | Promise<DescriptionDocument>;

interface Format {
  extensions: string[];
  /** A spreadsheet or an archive that merely lies in a folder is more often data than a description. */
  onlyIfNamed?: true;
  /** A format's libraries load only when a file needs them. */
  reader(): Promise<Reader>;
}

export const FORMATS = {
  markdown: {
    extensions: [".md", ".markdown", ".mdx"],
    reader: async () => (await import("../files/markdown.js")).readMarkdown,
  },
  asciidoc: { extensions: [".adoc", ".asciidoc"], reader: async () => (await import("./asciidoc.js")).readAsciidoc },
  html: { extensions: [".html", ".htm", ".xhtml"], reader: async () => (await import("./web-page.js")).readWebPage },
  mhtml: { extensions: [".doc", ".mht", ".mhtml"], reader: async () => (await import("./web-page.js")).readWebArchive },
  rst: { extensions: [".rst"], reader: async () => (await import("./restructured-text.js")).readRestructuredText },
  text: { extensions: [".txt", ".text"], reader: async () => (await import("./plain.js")).readPlain },
  docx: { extensions: [".docx"], reader: async () => (await import("./word.js")).readWord },
  pptx: { extensions: [".pptx"], reader: async () => (await import("./slides.js")).readSlides },
  pdf: { extensions: [".pdf"], reader: async () => (await import("./pdf.js")).readPdf },
  data: { extensions: [".yaml", ".yml", ".json", ".otm"], reader: async () => (await import("./data.js")).readData },
  mermaid: { extensions: [".mmd", ".mermaid"], reader: async () => (await import("./diagram-code.js")).readMermaid },
  plantuml: {
    extensions: [".puml", ".plantuml", ".pu", ".iuml", ".wsd"],
    reader: async () => (await import("./diagram-code.js")).readPlantUml,
  },
  drawio: { extensions: [".drawio", ".dio"], reader: async () => (await import("./diagrams/drawio.js")).readDrawio },
  image: { extensions: IMAGE_EXTENSIONS, reader: async () => (await import("./image-file.js")).readImageFile },
  sheet: {
    extensions: [".csv", ".tsv", ".xlsx"],
    onlyIfNamed: true,
    reader: async () => (await import("./sheets.js")).readSheets,
  },
  zip: {
    extensions: [".zip"],
    onlyIfNamed: true,
    reader: async () => (await import("./zipped-pages.js")).readZippedPages,
  },
} satisfies Record<string, Format>;

export const FOLDER_EXTENSIONS = Object.values<Format>(FORMATS).flatMap(({ extensions, onlyIfNamed }) =>
  onlyIfNamed ? [] : extensions,
);
