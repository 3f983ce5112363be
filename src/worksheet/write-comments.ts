import type { Specification } from "../domain/specification.js";
import { type Column, writeWorkbook } from "../files/workbook.js";
import { joined, oneLine } from "../text/plain-text.js";
import { WORKSHEET_COLUMNS as HEADERS } from "./columns.js";
import { fingerprintOf, writeFingerprint } from "./fingerprint.js";

const COLUMNS: Column[] = [
  { header: HEADERS.candidate, width: 13 },
  { header: HEADERS.text, width: 60, fill: true },
  { header: HEADERS.note, width: 44, fill: true },
  { header: HEADERS.by, width: 14, fill: true },
  { header: "Why it is needed", width: 44 },
  { header: "How it is verified", width: 44 },
  { header: "Controls", width: 16 },
  { header: HEADERS.project, width: 20 },
  { header: HEADERS.revision, width: 11 },
  { header: HEADERS.candidateKey, width: 20 },
  { header: HEADERS.fingerprint, width: 20 },
];

/** The accepted requirements, for a colleague to comment on. */
export function writeCommentSheet({ project, system, baseline, requirements }: Specification): Promise<Uint8Array> {
  const guide = "Write your comment under Note, or suggest a wording by editing it, and give your name under Reviewer";
  const rows = requirements.map(({ id, key, text, rationale, verification, controls }) => {
    const identity = [project, baseline?.revision ?? 0, key, writeFingerprint(fingerprintOf({ text }))];
    return { cells: [id, text, "", "", rationale ?? "", verification ?? "", controls.join(", "), ...identity] };
  });
  const note = `${joined([oneLine(system.title), baseline && `Baseline ${baseline.name}`, guide], ". ")}.`;
  return writeWorkbook([{ name: "Requirements", note, frozenColumns: 2, columns: COLUMNS, rows }]);
}
