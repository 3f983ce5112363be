import { fileURLToPath } from "node:url";

/** A file that ships with reqfuse, by its path from the root of the package. */
export const packagePath = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));
