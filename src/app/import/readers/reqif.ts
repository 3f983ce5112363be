import { unzipSync } from "fflate";
import { checkArchive, isHiddenEntry } from "../../../files/archive.js";
import { type InputFile, malformed } from "../../../files/input-file.js";
import { isOfficeFile } from "../../../files/signature.js";
import { textOf } from "../../../files/text.js";
import { obliges } from "../../../text/obligation.js";
import { fieldNamed, withoutStruck } from "./fields.js";
import { fileUnderControls } from "./file-under-controls.js";
import { type ImportedRequirements, type Listed, notRequirements, type ReadOptions } from "./imported.js";
import type { ImportInput } from "./input.js";
import { type SpecObject, specObjectsIn } from "./reqif-objects.js";

/** The types that tools give to what stands between requirements. */
const OTHER_TYPE = /^(heading|section|chapter|folder|text|info(rmation)?|note|comment|description|term|glossary)$/i;

const isControl = ({ type }: SpecObject): boolean => type === "Control";

export async function readReqif({ file }: ImportInput, options: ReadOptions): Promise<ImportedRequirements> {
  const objects = (await documentsIn(file)).flatMap((document) => specObjectsIn(textOf(document), file.name));
  const listed: Listed[] = [];
  const skipped: string[] = [];
  for (const object of objects.filter((object) => !isControl(object))) {
    const requirement = fieldsOf(object);
    const kinds = [
      object.type,
      ...object.values.filter(([name]) => /\b(object ?type|type|kind)$/i.test(name)).map(([, kind]) => kind),
    ];
    if (!requirement.text || kinds.some((kind) => OTHER_TYPE.test(kind)))
      skipped.push(requirement.text || requirement.title || "");
    else {
      const linked = object.targets.filter(isControl).flatMap((control) => fieldsOf(control).reference ?? []);
      listed.push({
        ...requirement,
        headings: headingsAbove(object),
        ...(!requirement.control && linked.length > 0 && { controlIds: linked }),
      });
    }
  }
  const defined = objects
    .filter(isControl)
    .map(fieldsOf)
    .map(({ reference = "", text, title }) => ({ id: reference, text, title }));
  return fileUnderControls({ listed, defined, omissions: notRequirements(skipped) }, file.name, options);
}

/** A .reqifz is a zip of them. */
async function documentsIn(file: InputFile): Promise<InputFile[]> {
  if (!isOfficeFile(file)) return [file];
  try {
    await checkArchive(file);
    const entries = unzipSync(file.bytes, { filter: ({ name }) => /\.reqif$/i.test(name) && !isHiddenEntry(name) });
    return Object.values(entries).map((bytes) => ({ name: file.name, bytes: Buffer.from(bytes) }));
  } catch (error) {
    throw malformed(file.name, "ReqIF", error);
  }
}

/** Where no attribute has a known name, the text is the value that obliges, or else the only sentence. */
function fieldsOf({ identifier, name, values }: SpecObject): Listed {
  const fields: Partial<Listed> = {};
  const unnamed: string[] = [];
  // ReqIF's own names come last, so that they win.
  for (const [attribute, value] of values.toSorted(
    ([a], [b]) => Number(a.startsWith("ReqIF.")) - Number(b.startsWith("ReqIF.")),
  )) {
    const field = fieldNamed(attribute.replace(/^(ReqIF\.(Foreign|Chapter)?|Object |IE P)/, ""));
    if (field && value) fields[field] = withoutStruck(value);
    else unnamed.push(value);
  }
  const text = fields.text ?? unnamed.find(obliges) ?? unnamed.find((value) => /\s.*[.。]$/s.test(value)) ?? "";
  // A generated identifier means nothing to the team.
  const reference = fields.reference ?? (identifier.length <= 20 ? identifier : undefined);
  return { title: name === reference ? undefined : name, ...fields, reference, text };
}

function headingsAbove({ parent }: SpecObject): string[] {
  return parent ? [fieldsOf(parent).title ?? "", ...headingsAbove(parent)].filter(Boolean) : [];
}
