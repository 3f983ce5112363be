import { ReqfuseError } from "../domain/errors.js";
import { quoted } from "./header.js";
import type { InputFile } from "./input-file.js";
import type { Sheet, TableLayout } from "./sheet.js";

const CHANGE_LOG = /change ?log|(change|revision|version|document) history|^(changes|history|revisions)$/i;

const isNamed = ({ name }: Sheet, chosen: string): boolean => name.trim().toLowerCase() === chosen.trim().toLowerCase();

export function reasonToSkip(sheet: Sheet, all: Sheet[], { sheet: chosen = [] }: TableLayout): string | undefined {
  if (chosen.length > 0) return chosen.some((name) => isNamed(sheet, name)) ? undefined : "it is not chosen";
  if (sheet.hidden) return "it is hidden";
  return all.length > 1 && CHANGE_LOG.test(sheet.name) ? "it is a change log" : undefined;
}

export function refuseUnknownSheet(file: InputFile, sheets: Sheet[], { sheet: chosen = [] }: TableLayout): void {
  const unknown = chosen.filter((name) => !sheets.some((sheet) => isNamed(sheet, name)));
  if (unknown.length === 0) return;
  const choices = sheets.map(({ name }) => name);
  throw new ReqfuseError(`${file.name} has no sheet ${quoted(unknown)}, but has ${quoted(choices)}.`, {
    setting: "sheet",
    choices,
  });
}
