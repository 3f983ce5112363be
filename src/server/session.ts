import { resolve } from "node:path";
import { FORMATS } from "../documents/formats.js";
import { HALLUCINATIONS, IMPLEMENTATIONS, PRIORITIES } from "../domain/candidate.js";
import { EXPORT_FORMATS, type ExportFormat } from "../export/formats.js";
import { SECTIONS } from "../ranking/queue.js";
import type { Session } from "./api.js";
import type { Services } from "./services.js";

/** The product's vocabulary is sent, not bundled, so that the web app holds no second copy of it. */
export const sessionOf = ({ user, workspace }: Services): Session => ({
  user,
  folder: resolve(workspace.folder),
  hallucinations: HALLUCINATIONS,
  sections: SECTIONS,
  priorities: PRIORITIES,
  implementations: IMPLEMENTATIONS,
  formats: Object.entries(EXPORT_FORMATS).map(([name, { summary, extension }]) => ({
    name: name as ExportFormat,
    summary,
    extension,
  })),
  documentExtensions: Object.values(FORMATS).flatMap(({ extensions }) => extensions),
});
