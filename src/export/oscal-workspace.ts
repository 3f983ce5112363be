import { digest } from "../domain/digest.js";
import type { ControlAccount, Specification } from "../domain/specification.js";
import { packParts } from "../files/office-archive.js";
import { oneLine } from "../text/plain-text.js";
import { writeJson } from "./json.js";
import { writeOscal } from "./oscal.js";
import { catalogFiles, line, metadataOf, prose, tokenOf } from "./oscal-parts.js";
import { uuidOf } from "./uuid.js";

function controlOf(control: ControlAccount) {
  const id = tokenOf(control);
  return {
    id,
    title: line(control.title || control.id),
    props: [{ name: "label", value: oneLine(control.publishedId ?? control.id) }],
    parts: [{ id: `${id}_smt`, name: "statement", prose: prose(control.text) || undefined }],
  };
}

/** The component definition, and the controls that it refers to as OSCAL catalogues, since most catalogues come in other formats. */
export function writeWorkspace(specification: Specification): Uint8Array {
  const catalogs = catalogFiles(specification).map(({ title, path, traces }) => {
    const controls = traces.map(({ control }) => controlOf(control));
    const uuid = uuidOf(specification.project, "catalog", title, digest(controls));
    return [
      path,
      writeJson({ catalog: { uuid, metadata: metadataOf(`Controls from ${title}`, specification), controls } }),
    ];
  });
  return packParts({
    // Of several entries for one control, trestle shows only the last.
    "component-definitions/reqfuse/component-definition.json": writeOscal(specification, "control"),
    ...Object.fromEntries(catalogs),
  });
}
