import { tickBox } from "../../files/marks.js";
import { around, type Box, boxAt, centreOf, heightOf, widthOf } from "../boxes.js";
import type { Fragment } from "./lines.js";
import type { Shape } from "./paint.js";

/** What pdf.js tells of a form's field, or of a reviewer's mark. */
export interface Annotation {
  subtype: string;
  rect: number[];
  hidden?: boolean;
  checkBox?: boolean;
  radioButton?: boolean;
  password?: boolean;
  fieldValue?: string | string[] | null;
  exportValue?: string;
  buttonValue?: string;
  options?: { exportValue: string; displayValue: string }[];
  quadPoints?: ArrayLike<number> | null;
  contentsObj?: { str: string };
}

const boxOf = ([x0 = 0, y0 = 0, x1 = 0, y1 = 0]: number[]): Box => around([boxAt(x0, y0), boxAt(x1, y1)]);

interface Field {
  text: string;
  box: Box;
}

/** The values of a page's form. They are no part of its text, but lie over it. */
export const fieldsIn = (annotations: Annotation[]): Field[] =>
  annotations
    .filter(({ hidden }) => !hidden)
    .map((one) => ({ text: shownBy(one), box: boxOf(one.rect) }))
    .filter(({ text }) => text);

/** Puts each field into the line that it stands in. */
export function withFields(fragments: Fragment[], fields: Field[]): Fragment[] {
  const all = [...fragments];
  for (const { text, box } of fields) {
    const isBeside = ({ y, size, text }: Fragment): boolean =>
      text.trim() !== "" && box.y0 - size / 2 < y && y < box.y1;
    const next = all.findIndex((fragment) => isBeside(fragment) && fragment.x >= box.x0);
    const last = all.findLastIndex(isBeside);
    const at = next >= 0 ? next : last >= 0 ? last + 1 : all.findLastIndex(({ y }) => y > box.y1) + 1;
    const { y = box.y0, size = all[0]?.size ?? 10, font = all[0]?.font ?? "" } = all[next >= 0 ? next : last] ?? {};
    all.splice(at, 0, { text: ` ${text} `, x: box.x0, y, width: widthOf(box), size, font });
  }
  return all;
}

function shownBy({ subtype, fieldValue, contentsObj, ...field }: Annotation): string {
  if (subtype === "FreeText") return contentsObj?.str ?? "";
  if (subtype !== "Widget" || field.password) return "";
  if (field.checkBox)
    return tickBox(Boolean(fieldValue) && fieldValue !== "Off" && fieldValue === (field.exportValue ?? fieldValue));
  if (field.radioButton) return tickBox(Boolean(fieldValue) && fieldValue === field.buttonValue);
  const labelOf = (value: string): string =>
    field.options?.find(({ exportValue }) => exportValue === value)?.displayValue ?? value;
  return [fieldValue ?? []].flat().map(labelOf).join(", ");
}

/** A reviewer's strike-outs, as the lines that they draw. */
export function strikeLines(annotations: Annotation[]): Shape[] {
  return annotations
    .filter(({ subtype }) => subtype === "StrikeOut")
    .flatMap(({ rect, quadPoints }) => {
      const corners = Array.from(quadPoints ?? []);
      const lines = corners.flatMap((_, at) =>
        at % 8 ? [] : [boxOf([0, 1, 6, 7].map((offset) => corners[at + offset] ?? 0))],
      );
      return lines.length > 0 ? lines : [boxOf(rect)];
    })
    .map((box) => boxAt(box.x0, centreOf(box).y0 - 0.05 * heightOf(box), widthOf(box)))
    .map((line) => ({ ...line, order: Infinity, colour: "", isFilled: false, isSquare: true, isOpaque: false }));
}

export const commentsIn = (annotations: Annotation[]): string[] =>
  annotations
    .filter(({ subtype }) => !["Widget", "FreeText", "Link", "Popup"].includes(subtype))
    .map(({ contentsObj }) => contentsObj?.str ?? "");
