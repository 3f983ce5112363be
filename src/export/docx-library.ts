import { createRequire } from "node:module";
import type * as Docx from "docx";

/**
 * The library reads `localStorage` as it loads, at which Node 25 and later print a warning. The global is hidden for
 * that moment, and `require` is synchronous, so no other code can miss it.
 */
function loadQuietly(): typeof Docx {
  const storage = Object.getOwnPropertyDescriptor(globalThis, "localStorage");
  Reflect.deleteProperty(globalThis, "localStorage");
  try {
    return createRequire(import.meta.url)("docx");
  } finally {
    if (storage) Object.defineProperty(globalThis, "localStorage", storage);
  }
}

export const word = loadQuietly();
