import type { Block } from "../files/blocks.js";
import type { InputFile } from "../files/input-file.js";

export interface Document {
  blocks: Block[];
  /** What could not be read, each as a sentence for the user. */
  omissions?: string[];
}

interface Format {
  extensions: string[];
  load(): Promise<(file: InputFile) => Document | Promise<Document>>;
}

/** Each format's library loads only when a file needs it. */
export const FORMATS = {
  markdown: {
    extensions: [".md", ".markdown", ".mdx"],
    load: async () => (await import("./markup.js")).readMarkdown,
  },
  html: { extensions: [".html", ".htm", ".xhtml"], load: async () => (await import("./markup.js")).readHtml },
  text: { extensions: [".txt", ".text", ".rst", ".adoc"], load: async () => (await import("./plain.js")).readPlain },
  docx: { extensions: [".docx"], load: async () => (await import("./docx.js")).readDocx },
  pdf: { extensions: [".pdf"], load: async () => (await import("./pdf.js")).readPdf },
} satisfies Record<string, Format>;
