import { hasKeys, isRecord } from "../../../files/json.js";
import type { Imported, ReadOptions } from "./imported.js";
import { hasColumns, type ImportInput } from "./input.js";

interface ImportFormat {
  name: string;
  recognises(input: ImportInput, options: ReadOptions): boolean | Promise<boolean>;
  read(input: ImportInput, options: ReadOptions): Promise<Imported>;
}

/** The first that recognises a file reads it. Readers load on demand. */
export const IMPORT_FORMATS: ImportFormat[] = [
  {
    name: "ReqIF",
    recognises: ({ root }) => root === "REQ-IF",
    read: async (input, options) => (await import("./reqif.js")).readReqif(input, options),
  },
  {
    name: "a JUnit XML report",
    recognises: ({ root }) => root === "testsuites" || root === "testsuite",
    read: async (input) => (await import("./junit.js")).readJunit(input),
  },
  {
    name: "reqfuse's JSON",
    recognises: ({ data }) => hasKeys(data, "requirements", "controls", "project"),
    read: async (input, options) => (await import("./exported.js")).readExportedJson(input, options),
  },
  {
    name: "reqfuse's CSV or XLSX",
    recognises: (input) => hasColumns(input, ["id", "candidate", "accepted by"]),
    read: async (input, options) => (await import("./exported.js")).readExportedTable(input, options),
  },
  {
    name: "Jira's CSV export",
    recognises: async (input, options) =>
      input.syntax === "table" && (await import("./jira-export.js")).isJiraExport(input, options),
    read: async (input, options) => (await import("./jira-export.js")).readJiraExport(input, options),
  },
  {
    name: "issues for Jira",
    recognises: async (input) =>
      (await hasColumns(input, ["summary", "issue type", "description"])) &&
      input.file.bytes.includes("*Requirement:* "),
    read: async (input, options) => (await import("./jira-issues.js")).readJiraIssues(input, options),
  },
  {
    name: "an OSCAL component definition",
    recognises: ({ data }) => hasKeys(data, "component-definition"),
    read: async (input, options) => (await import("./oscal-component.js")).readOscalComponent(input, options),
  },
  {
    name: "StrictDoc's JSON",
    recognises: ({ data }) => hasKeys(data, "DOCUMENTS"),
    read: async (input, options) => (await import("./strictdoc.js")).readStrictDoc(input, options),
  },
  {
    name: "a Doorstop export",
    recognises: (input) =>
      isRecord(input.data)
        ? hasKeys(Object.values(input.data)[0], "level", "normative")
        : hasColumns(input, ["uid", "level", "normative"]),
    read: async (input, options) => (await import("./doorstop.js")).readDoorstop(input, options),
  },
  {
    name: "statements as JSON",
    recognises: ({ syntax, data }) => syntax === "records" || hasKeys(data, "control") || hasKeys(data, "nfr"),
    read: async (input, options) => (await import("./json-entries.js")).readJsonStatements(input, options),
  },
  {
    name: "a table",
    recognises: ({ syntax }) => syntax === "table",
    read: async (input, options) => (await import("./table-import.js")).importTable(input, options),
  },
  {
    name: "a document in Markdown, DOCX, HTML or PDF",
    recognises: ({ syntax }) => syntax === "document",
    read: async (input, options) => (await import("./document.js")).readDocument(input, options),
  },
];
