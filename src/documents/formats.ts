import type { Block } from "../files/blocks.js";
import type { InputFile } from "../files/input-file.js";
import { textOf } from "../files/text.js";

export interface Document {
  blocks: Block[];
  /** What could not be read, each as a sentence for the user. */
  omissions?: string[];
}

interface Format {
  extensions: string[];
  read(file: InputFile): Promise<Document>;
}

/** Each format's library loads only when a file needs it. */
export const FORMATS = {
  markdown: {
    extensions: [".md", ".markdown", ".mdx"],
    read: async (file) => ({ blocks: (await import("../files/markdown.js")).markdownBlocks(file) }),
  },
  html: {
    extensions: [".html", ".htm", ".xhtml"],
    read: async (file) => ({ blocks: (await import("../files/html.js")).readHtml(textOf(file), file.name).blocks }),
  },
  text: {
    extensions: [".txt", ".text", ".rst", ".adoc"],
    read: async (file) => ({ blocks: (await import("./plain.js")).plainBlocks(file) }),
  },
  docx: {
    extensions: [".docx"],
    read: async (file) => ({ blocks: await (await import("../files/docx.js")).docxBlocks(file) }),
  },
  pdf: { extensions: [".pdf"], read: async (file) => (await import("./pdf.js")).readPdf(file) },
} satisfies Record<string, Format>;

/** Documents that cannot be read. A folder may hold them, but the user must hear that they were left out. */
export const UNREAD_EXTENSIONS = [".doc", ".odt", ".rtf", ".pptx", ".xlsx"];
