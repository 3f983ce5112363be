import type { Control } from "../domain/catalog.js";
import { ReqfuseError } from "../domain/errors.js";
import { oneLine } from "../text/plain-text.js";
import type { OscalControl, Parameter, Part, Properties } from "./oscal-schema.js";
import { withoutLinks } from "./wording.js";

/** Before OSCAL 1.0, an insertion held the parameter's id alone. */
const INSERT = /\{\{\s*(?:insert:\s*param\s*,\s*)?([^\s{}]+)\s*\}\}/g;

/** Several times what the fullest control of NIST 800-53 needs. More means that parameters insert each other. */
const MOST_INSERTS = 500;

/** The label that people cite, such as AC-2(1), or 03.01.01 from "Account Management (03.01.01)". */
export function labelOf(props: Properties = []): string | undefined {
  const label = props.find((prop) => prop.name === "label" && !prop.class)?.value.trim();
  return label && /^\S+$/.test(label) ? label : /\s\(([^\s()]*\d[^\s()]*)\)$/.exec(label ?? "")?.[1];
}

/** A control's statement, guidance and objectives, with each parameter as its value or else as a `{placeholder}`. */
export function wordingOf(
  control: OscalControl,
  parameters: Map<string, Parameter>,
  file: string,
): Pick<Control, "text" | "guidance" | "objectives"> {
  const resolve = (prose: string): string => withParameters(prose, { parameters, control, file });
  const guidance = guidanceIn(control.parts);
  return {
    text: resolve(proseOf(control)),
    guidance: resolve(renumbered(guidance.join("\n").replace(/\n\s*\n/g, "\n"))),
    objectives: objectiveParts(control.parts).flatMap(objectivesIn).map(resolve),
  };
}

export const insertedParameters = ({ parts = [] }: OscalControl): string[] =>
  parts.flatMap(allProse).flatMap((prose) => Array.from(prose.matchAll(INSERT), ([, id = ""]) => id));

/** The names of a control's parts that are none of its statement, guidance and objectives. */
export const unreadParts = ({ parts = [] }: OscalControl): string[] =>
  parts.map(({ name }) => name).filter((name) => !/^(statement|guidance)$|objective$/.test(name));

/** A profile may add guidance within a statement. */
const guidanceIn = (parts: Part[] = []): string[] =>
  parts.flatMap((part) => (part.name === "guidance" ? allProse(part) : guidanceIn(part.parts)));

/** Markdown lets every item of a list be written "1.", and counts them itself. */
function renumbered(markdown: string): string {
  let count = 0;
  return markdown.replace(/^(1\. )?/gm, (marker) => {
    count = marker ? count + 1 : 0;
    return marker && `${count}. `;
  });
}

const objectiveParts = (parts: Part[] = []): Part[] => parts.filter(({ name }) => name.endsWith("objective"));

/** One for each innermost part. A part above it opens the sentence that it ends. */
function objectivesIn({ prose = "", parts }: Part): string[] {
  const endings = objectiveParts(parts).flatMap(objectivesIn);
  return (endings.length > 0 ? endings : [""]).map((ending) => oneLine(`${prose} ${ending}`)).filter(Boolean);
}

function withParameters(
  template: string,
  { parameters, control, file }: { parameters: Map<string, Parameter>; control: OscalControl; file: string },
): string {
  let inserts = 0;
  const expand = (prose: string, nested: boolean): string =>
    prose.replace(INSERT, (_insert, id: string) => {
      if (++inserts > MOST_INSERTS) {
        throw new ReqfuseError(`${file}: the parameters of ${control.id} have a circular reference. Fix ${id}.`);
      }
      const parameter = parameters.get(id) ?? { id };
      const value = setValueOf(parameter);
      if (value) return expand(value, nested);
      const placeholder = oneLine(expand(placeholderOf(parameter), true)).replaceAll(" ;", ";");
      // Placeholders do not nest, so one within a choice takes other brackets.
      return nested ? `[${placeholder}]` : `{${placeholder}}`;
    });
  return withoutLinks(expand(template, false)).replace(/\} ([;,.])/g, "}$1");
}

/**
 * Some published controls have an empty statement, as 29 do in NIST's 800-171. Rather than vanish, such a control is
 * worded by its title and its objectives, unless it only heads other controls.
 */
function proseOf({ id, title = id, parts = [], controls = [] }: OscalControl): string {
  const lines = parts.filter(({ name }) => name === "statement").flatMap((part) => linesOf(part, 0));
  if (lines.length > 0 || controls.length > 0) return lines.join("\n");
  const objectives = objectiveParts(parts).flatMap(allProse);
  return objectives.length > 0 ? `${title}: ${objectives.join(" ")}` : title;
}

const allProse = ({ prose, parts = [] }: Part): string[] => [
  ...(prose ? [prose.trim()] : []),
  ...parts.flatMap(allProse),
];

function linesOf({ name, prose = "", props, parts = [] }: Part, depth: number): string[] {
  if (/^(assessment|guidance|objective)/.test(name)) return [];
  const marker = name === "statement" ? "" : markerOf(props);
  const line = [marker, prose.trim().replace(/\n\s*\n/g, "\n")].filter(Boolean).join(" ");
  const below = parts.flatMap((part) => linesOf(part, name === "statement" ? depth : depth + 1));
  return line ? ["  ".repeat(depth) + line, ...below] : below;
}

/** An item's label, such as "a." or "(1)". One that spells out its whole path is cut to the last step. */
const markerOf = (props: Properties): string => labelOf(props)?.replace(/^.+\.(\w+)$/, "$1.") ?? "";

/** FedRAMP's profiles state their values as constraints. */
const setValueOf = ({ values = [], constraints = [] }: Parameter): string =>
  values.join(", ") || constraints.flatMap(({ description }) => description?.trim() || []).join("; ");

function placeholderOf({ id, label, usage, select }: Parameter): string {
  if (!select?.choice?.length) return label || usage || id;
  return `${select["how-many"] === "one-or-more" ? "one or more of" : "one of"}: ${select.choice.join("; ")}`;
}
