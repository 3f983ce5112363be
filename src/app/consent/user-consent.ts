import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { digest } from "../../domain/digest.js";
import { messageOf } from "../../domain/errors.js";
import { realPath } from "../../files/real-path.js";
import { currentSandbox } from "../../files/sandbox.js";
import { writeWhole } from "../../files/write-whole.js";
import type { ConsentCheck } from "./consent.js";

/** Allows what this user has named or trusted for this project, and remembers it where no repository can write. */
export const userConsent: ConsentCheck = ({ project, wanted, named, trusted, remember, onNote }) => {
  // On a server, an administrator has chosen all that can be reached.
  if (currentSandbox()) return [];
  const file = join(configFolder(), "reqfuse", "consent", `${digest(realPath(project))}.json`);
  const known = readIds(file);
  const allowed = new Set([...known, ...named, ...trusted]);
  const refused = wanted.filter(({ id, namedBy }) => !allowed.has(id) && !namedBy?.every((each) => allowed.has(each)));
  if (remember && allowed.size > known.length) {
    try {
      writeWhole(file, JSON.stringify({ project: realPath(project), allowed: [...allowed] }, null, 2));
    } catch (error) {
      onNote?.(
        `Your consent could not be saved, so it applies to this command only. ${messageOf(Object(error).cause)}`,
      );
    }
  }
  return refused;
};

function configFolder(): string {
  const { XDG_CONFIG_HOME, APPDATA } = process.env;
  // A relative one would be found in whatever folder the command runs in.
  return [XDG_CONFIG_HOME, APPDATA].find((folder) => folder && isAbsolute(folder)) ?? join(homedir(), ".config");
}

/** A damaged file consents to nothing, and is replaced at the next consent. */
function readIds(file: string): string[] {
  try {
    return existsSync(file) ? [...JSON.parse(readFileSync(file, "utf8")).allowed] : [];
  } catch {
    return [];
  }
}
