import { freeName } from "../domain/catalog-name.js";

/** Gives each name one of letters, digits and hyphens that any file system takes, and none twice. */
export function fileNamer(): (name: string) => string {
  const taken = new Set<string>();
  return (name) => {
    const words = name
      .slice(0, 60)
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? ["unnamed"];
    const free = freeName(words.join("-"), (other) => taken.has(other));
    taken.add(free);
    return free;
  };
}
