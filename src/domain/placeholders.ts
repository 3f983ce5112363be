// A control's text may hold placeholders such as {frequency}, which parameters fill.

import { type Parameters, parameterNamed } from "./blanks.js";
import type { Control } from "./catalog.js";
import { unique } from "./collections.js";

const PLACEHOLDER = /\{([^{}]+)\}/g;

/** The parameter that fills a placeholder in this control alone. One of the placeholder's own name fills it in all. */
export const parameterFor = ({ id }: Control, placeholder: string): string => `${id} ${placeholder}`;

export const placeholderValue = (control: Control, placeholder: string, parameters: Parameters): string | undefined =>
  parameterNamed(parameters, parameterFor(control, placeholder)) ?? parameterNamed(parameters, placeholder);

/** Those that an organisation must give a value: an OSCAL catalogue's. Another's is a general term, such as "users". */
export const placeholdersOf = ({ sourceId, text }: Control): string[] =>
  sourceId ? unique(Array.from(text.matchAll(PLACEHOLDER), ([, name = ""]) => name)) : [];

export const unsetPlaceholders = (control: Control, parameters: Parameters): string[] =>
  placeholdersOf(control).filter((name) => placeholderValue(control, name, parameters) === undefined);

export const fillPlaceholders = (control: Control, parameters: Parameters): string =>
  control.text.replace(
    PLACEHOLDER,
    (_, name: string) =>
      placeholderValue(control, name, parameters) ?? (control.sourceId ? `[not set: ${name}]` : name),
  );
