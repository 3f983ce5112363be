import type { Specification } from "../domain/specification.js";
import type { SpecificationDiff } from "../domain/specification-diff.js";
import type { VoteTable } from "../domain/votes.js";
import type { InputFile } from "../files/input-file.js";
import { printable } from "../text/plain-text.js";
import type { Worksheet } from "../worksheet/columns.js";
import type { Outline } from "./document/blocks.js";
import type { Tracker } from "./jira-file.js";

/** What a project offers to export. A format asks only for the part that it needs. */
export interface ExportSource {
  specification(): Specification;
  voteTable(): VoteTable;
  /** JSON, written as it is. */
  weights(): unknown;
  worksheet(): Worksheet;
  tracker?: Tracker;
}

/** How to set out a document. */
interface Presentation {
  appendix?: boolean;
  template?: InputFile;
}

export const EXPORT_OPTIONS = ["baseline", "element", "owner", "appendix", "template"] as const;

export type ExportOption = (typeof EXPORT_OPTIONS)[number];

interface Format {
  summary: string;
  extension: string;
  mediaType: string;
  takes: readonly ExportOption[];
  write(source: ExportSource, presentation: Presentation): Promise<string | Uint8Array>;
}

/** What every format of the specification takes. */
const SELECTION = ["baseline", "element", "owner"] as const;

const MARKDOWN = { extension: "md", mediaType: "text/markdown; charset=utf-8" };
const CSV = { extension: "csv", mediaType: "text/csv; charset=utf-8" };
const ZIP = { extension: "zip", mediaType: "application/zip" };
const JSON_FILE = { extension: "json", mediaType: "application/json" };
const XLSX = { extension: "xlsx", mediaType: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet" };

/** Only the `json` format keeps control characters: XML forbids them, and a terminal obeys them. */
const printed = (source: ExportSource): Specification => printable(source.specification());

/** The formats that lay out a document, of a specification or of a diff. Writers load on demand, so that listing them costs nothing. */
export const DIFF_FORMATS = {
  md: {
    ...MARKDOWN,
    render: async (outline: Outline) => (await import("./markdown.js")).writeMarkdown(outline),
  },
  html: {
    extension: "html",
    mediaType: "text/html; charset=utf-8",
    render: async (outline: Outline) => (await import("./html.js")).writeHtml(outline),
  },
  docx: {
    extension: "docx",
    mediaType: "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    render: async (outline: Outline, template?: InputFile) =>
      (await import("./docx/write.js")).writeDocx(outline, template),
  },
};

export type DiffFormat = keyof typeof DIFF_FORMATS;

export const renderDiff = async (
  format: DiffFormat,
  diff: SpecificationDiff,
  template?: InputFile,
): Promise<string | Uint8Array> =>
  DIFF_FORMATS[format].render((await import("./document/diff.js")).diffOutline(printable(diff)), template);

function documentAs(format: DiffFormat, summary: string, ...more: ExportOption[]): Format {
  const { render, ...file } = DIFF_FORMATS[format];
  const write: Format["write"] = async (source, { appendix, template }) =>
    render(await (await import("./document/outline.js")).outlineOf(printed(source), { appendix }), template);
  return { summary, ...file, takes: [...SELECTION, "appendix", ...more], write };
}

export const EXPORT_FORMATS = {
  md: documentAs("md", "The specification as Markdown"),
  html: documentAs("html", "The specification as one printable web page"),
  docx: documentAs("docx", "The specification as a Word document", "template"),
  xlsx: {
    summary: "Requirements, traceability both ways and a Statement of Applicability",
    ...XLSX,
    takes: [...SELECTION, "appendix"],
    write: async (source, presentation) => (await import("./xlsx.js")).writeXlsx(printed(source), presentation),
  },
  csv: {
    summary: "One row per requirement",
    ...CSV,
    takes: SELECTION,
    write: async (source) => (await import("./csv.js")).writeCsv(printed(source)),
  },
  json: {
    summary: "The whole specification as data, for scripts and for the check in CI",
    ...JSON_FILE,
    takes: SELECTION,
    write: async (source) => (await import("./json.js")).writeJson(source.specification()),
  },
  jira: {
    summary: "An issue per new or changed requirement, for Jira's CSV importer",
    ...CSV,
    takes: SELECTION,
    write: async (source) => (await import("./jira-file.js")).writeJira(printed(source), source.tracker),
  },
  reqif: {
    summary: "Requirements, controls and their links, for requirements management tools",
    extension: "reqif",
    mediaType: "application/xml",
    takes: SELECTION,
    write: async (source) => (await import("./reqif.js")).writeReqif(printed(source)),
  },
  oscal: {
    summary: "An OSCAL component definition",
    ...JSON_FILE,
    takes: SELECTION,
    write: async (source) => (await import("./oscal.js")).writeOscal(printed(source)),
  },
  trestle: {
    summary: "The OSCAL with its catalogues, to unpack in a compliance-trestle workspace",
    ...ZIP,
    takes: SELECTION,
    write: async (source) => (await import("./oscal-workspace.js")).writeWorkspace(printed(source)),
  },
  brief: {
    summary: "A summary of one element's requirements, as Markdown to keep beside its code",
    ...MARKDOWN,
    takes: SELECTION,
    write: async (source) => (await import("./brief.js")).writeBrief(printed(source)),
  },
  briefs: {
    summary: "A zip with a Markdown summary for each element",
    ...ZIP,
    takes: SELECTION,
    write: async (source) => (await import("./brief.js")).writeBriefs(printed(source)),
  },
  votes: {
    summary: "The vote table, for fusing and evaluating elsewhere",
    ...CSV,
    takes: [],
    write: async (source) => (await import("../vote-tables/write.js")).writeVotes(source.voteTable()),
  },
  runs: {
    summary: "Each run's configuration and model, to go with the vote table",
    ...CSV,
    takes: [],
    write: async (source) => (await import("../vote-tables/write.js")).writeRuns(source.voteTable()),
  },
  weights: {
    summary: "The fitted weights, for ranking another project",
    ...JSON_FILE,
    takes: [],
    write: async (source) => (await import("./json.js")).writeJson(source.weights()),
  },
  worksheet: {
    summary: "The open queue as a spreadsheet, whose decisions can be imported",
    ...XLSX,
    takes: [],
    write: async (source) => (await import("../worksheet/write.js")).writeWorksheet(printable(source.worksheet())),
  },
  comments: {
    summary: "The requirements as a spreadsheet, whose comments can be imported",
    ...XLSX,
    takes: SELECTION,
    write: async (source) => (await import("../worksheet/write-comments.js")).writeCommentSheet(printed(source)),
  },
} as const satisfies Record<string, Format>;

export type ExportFormat = keyof typeof EXPORT_FORMATS;

export const renderExport = (
  format: ExportFormat,
  source: ExportSource,
  presentation: Presentation = {},
): Promise<string | Uint8Array> => EXPORT_FORMATS[format].write(source, presentation);
