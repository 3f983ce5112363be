import type { Specification } from "../domain/specification.js";
import type { VoteTable } from "../domain/votes.js";
import { printable } from "../text/plain-text.js";
import type { Worksheet } from "../worksheet/columns.js";

/** What a project offers to export. A format asks only for the part that it needs. */
export interface ExportSource {
  specification(): Specification;
  voteTable(): VoteTable;
  /** JSON, written as it is. */
  weights(): unknown;
  worksheet(): Worksheet;
}

interface Format {
  summary: string;
  extension: string;
  mediaType: string;
  write(source: ExportSource): Promise<string | Uint8Array>;
}

const CSV = { extension: "csv", mediaType: "text/csv; charset=utf-8" };
const JSON_FILE = { extension: "json", mediaType: "application/json" };
const XLSX = { extension: "xlsx", mediaType: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet" };

/** Only the `json` format keeps control characters: XML forbids them, and a terminal obeys them. */
const printed = (source: ExportSource): Specification => printable(source.specification());

/** Writers load on demand, so that listing the formats costs nothing. */
export const EXPORT_FORMATS = {
  md: {
    summary: "The specification as Markdown",
    extension: "md",
    mediaType: "text/markdown; charset=utf-8",
    write: async (source) => (await import("./markdown.js")).writeMarkdown(printed(source)),
  },
  html: {
    summary: "The specification as one printable web page",
    extension: "html",
    mediaType: "text/html; charset=utf-8",
    write: async (source) => (await import("./html.js")).writeHtml(printed(source)),
  },
  docx: {
    summary: "The specification as a Word document",
    extension: "docx",
    mediaType: "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    write: async (source) => (await import("./docx.js")).writeDocx(printed(source)),
  },
  xlsx: {
    summary: "Requirements, traceability both ways and a Statement of Applicability",
    ...XLSX,
    write: async (source) => (await import("./xlsx.js")).writeXlsx(printed(source)),
  },
  csv: {
    summary: "One row per requirement",
    ...CSV,
    write: async (source) => (await import("./csv.js")).writeCsv(printed(source)),
  },
  json: {
    summary: "The whole specification as data, for scripts and for the check in CI",
    ...JSON_FILE,
    write: async (source) => (await import("./json.js")).writeJson(source.specification()),
  },
  jira: {
    summary: "One issue per requirement, for Jira's CSV importer",
    ...CSV,
    write: async (source) => (await import("./jira.js")).writeJira(printed(source)),
  },
  reqif: {
    summary: "Requirements, controls and their links, for requirements management tools",
    extension: "reqif",
    mediaType: "application/xml",
    write: async (source) => (await import("./reqif.js")).writeReqif(printed(source)),
  },
  oscal: {
    summary: "An OSCAL component definition",
    ...JSON_FILE,
    write: async (source) => (await import("./oscal.js")).writeOscal(printed(source)),
  },
  votes: {
    summary: "The vote table, for fusing and evaluating elsewhere",
    ...CSV,
    write: async (source) => (await import("../vote-tables/write.js")).writeVotes(source.voteTable()),
  },
  runs: {
    summary: "Each run's configuration and model, to go with the vote table",
    ...CSV,
    write: async (source) => (await import("../vote-tables/write.js")).writeRuns(source.voteTable()),
  },
  weights: {
    summary: "The fitted weights, for ranking another project",
    ...JSON_FILE,
    write: async (source) => (await import("./json.js")).writeJson(source.weights()),
  },
  worksheet: {
    summary: "The open queue as a spreadsheet, whose decisions can be imported",
    ...XLSX,
    write: async (source) => (await import("../worksheet/write.js")).writeWorksheet(printable(source.worksheet())),
  },
  comments: {
    summary: "The requirements as a spreadsheet, whose comments can be imported",
    ...XLSX,
    write: async (source) => (await import("../worksheet/write-comments.js")).writeCommentSheet(printed(source)),
  },
} as const satisfies Record<string, Format>;

export type ExportFormat = keyof typeof EXPORT_FORMATS;

export const renderExport = (format: ExportFormat, source: ExportSource): Promise<string | Uint8Array> =>
  EXPORT_FORMATS[format].write(source);
