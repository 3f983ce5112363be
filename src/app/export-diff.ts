import type { SpecificationDiff } from "../domain/specification-diff.js";
import { type DiffFormat, renderDiff } from "../export/formats.js";
import { readInput } from "../files/input-file.js";
import { withoutPrivateReasons } from "../specification/diff.js";

/** A diff as a document for others. `template` is the path of a DOCX file that lends its styles, header and footer. */
export const exportDiff = async (
  diff: SpecificationDiff,
  format: DiffFormat,
  { template }: { template?: string } = {},
): Promise<string | Uint8Array> =>
  renderDiff(format, withoutPrivateReasons(diff), template === undefined ? undefined : await readInput(template));
