import { realpathSync, statSync } from "node:fs";
import { extname, isAbsolute, relative, sep } from "node:path";
import { mayRead } from "../files/sandbox.js";
import { ignoreRules } from "./ignore-rules.js";
import { IMAGE_EXTENSIONS } from "./image-types.js";

/** Hidden names, Word's lock files and installed packages. */
export const isHiddenName = (name: string): boolean => /^(\.|~\$|node_modules$)/.test(name);

const OUTSIDE = "outside the description's folder";
export const IGNORED = "ignored by git";
export const HIDDEN = "hidden or installed";

/** The real path of a file that may be read, or why it may not. */
type Admission = { path: string } | { refusal: string };

/** A folder that the user named, or the folder of a file that they named. No link, include or image leads out of it. */
export class ChosenFolder {
  readonly path: string;
  readonly isIgnored: (path: string, isFolder?: boolean) => boolean;

  constructor(path: string) {
    this.path = realpathSync(path);
    this.isIgnored = ignoreRules(this.path);
  }

  /** A link is judged as the file that it leads to. */
  admit(wanted: string): Admission {
    if (!mayRead(wanted)) return { refusal: OUTSIDE };
    let path: string;
    try {
      path = realpathSync(wanted);
    } catch {
      return { refusal: "not found" };
    }
    const steps = relative(this.path, path).split(sep);
    if (steps[0] === ".." || isAbsolute(steps.join(sep))) return { refusal: OUTSIDE };
    if (!statSync(path).isFile()) return { refusal: "not a file" };
    // GitBook keeps a book's images in a hidden folder.
    if (steps.some(isHiddenName) && !IMAGE_EXTENSIONS.includes(extname(path).toLowerCase())) return { refusal: HIDDEN };
    return this.isIgnored(path) ? { refusal: IGNORED } : { path };
  }
}
