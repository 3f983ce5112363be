import { ReqfuseError } from "../domain/errors.js";
import { type Columns, describeWanted, hasRequired, locateColumns, quoted } from "./header.js";

/**
 * Reads the wanted fields of JSON objects under the same names as a table's columns. Objects with the same keys as
 * the one before, which is nearly all of them, reuse its lookup.
 */
export function fieldReader<Name extends string>(wanted: Columns<Name>) {
  let keys: string[] = [];
  let at: Partial<Record<Name, number>> | undefined;
  return (record: Record<string, unknown>, place: string): ((name: Name) => string) => {
    const own = Object.keys(record);
    if (!at || own.length !== keys.length || own.some((key, index) => key !== keys[index])) {
      keys = own;
      at = locateColumns(own, wanted);
    }
    const found = at;
    if (!hasRequired(found, wanted)) {
      throw new ReqfuseError(
        `${place} needs ${describeWanted(wanted)}, but has ${quoted(own) || "no fields"}. Rename them.`,
      );
    }
    return (name) => {
      const key = own[found[name] ?? -1];
      return key === undefined ? "" : fieldText(record[key], key, place);
    };
  };
}

function fieldText(value: unknown, key: string, place: string): string {
  if (typeof value === "string") return value.trim();
  if (value === null || typeof value !== "object") return String(value ?? "");
  if (Array.isArray(value) && value.every((item) => typeof item !== "object")) return value.join(", ");
  throw new ReqfuseError(`${place}: ${quoted([key])} must be text, not an object.`);
}
