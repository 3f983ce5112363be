import { oneLine } from "./plain-text.js";

/** Equal for texts that differ only in spacing, in a first capital or in a final stop. "10 Mb" is not "10 MB". */
export const textKey = (text: string): string =>
  oneLine(text.normalize("NFC"))
    .replace(/^\p{Lu}(?=\p{Ll})/u, (capital) => capital.toLowerCase())
    .replace(/[.。]$/, "");

export const sameText = (a: string, b: string): boolean => a === b || textKey(a) === textKey(b);
