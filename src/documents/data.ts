import { YAMLException } from "js-yaml";
import type { InputFile } from "../files/input-file.js";
import { parseJson } from "../files/json.js";
import { textOf } from "../files/text.js";
import { parseYaml } from "../files/yaml.js";
import { diagramDocument } from "./diagrams/diagram-blocks.js";
import { openThreatModel } from "./diagrams/open-threat-model.js";
import { threatDragonModel } from "./diagrams/threat-dragon.js";
import type { DescriptionDocument } from "./formats.js";
import { indentedBlocks } from "./indented.js";

/** YAML or JSON. A threat model is read as one. Anything else, such as OpenAPI, is kept as written, comments included. */
export function readData(file: InputFile): DescriptionDocument {
  const text = textOf(file);
  const isJson = /^\s*[{[]/.test(text);
  const parse = (): unknown => (isJson ? parseJson : parseLenientYaml)(text, file.name);
  if (/^otmVersion *:/m.test(text) || (isJson && text.includes('"otmVersion"') && "otmVersion" in Object(parse()))) {
    return diagramDocument([openThreatModel(parse(), file.name)]);
  }
  const diagrams =
    isJson &&
    ['"summary"', '"detail"', '"diagrams"'].every((key) => text.includes(key)) &&
    threatDragonModel(parse(), file.name);
  if (diagrams) return diagramDocument(diagrams);
  const isMinified = isJson && !text.trim().includes("\n");
  return { blocks: indentedBlocks(isMinified ? JSON.stringify(parse(), null, 1) : text, file.name) };
}

/** Python's parser, which OTM's tools use, lets a line of a quoted text stand left of its key. Ours asks for more indent. */
function parseLenientYaml(text: string, place: string, tries = 20): unknown {
  try {
    return parseYaml(text, place);
  } catch (error) {
    const cause = error instanceof Error && error.cause;
    if (tries === 0 || !(cause instanceof YAMLException) || cause.reason !== "deficient indentation") throw error;
    const at = cause.mark?.position ?? 0;
    return parseLenientYaml(text.slice(0, at) + " ".repeat(40) + text.slice(at), place, tries - 1);
  }
}
