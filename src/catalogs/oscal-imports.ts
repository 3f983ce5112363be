import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { ReqfuseError } from "../domain/errors.js";
import { readInput } from "../files/input-file.js";
import { mayRead } from "../files/sandbox.js";
import { textOf } from "../files/text.js";
import { linksOf, placesOf } from "./oscal-links.js";
import { type Profile, profileDocument } from "./oscal-schema.js";
import { dataOf } from "./source.js";

/** The files that a profile on this machine imports, at any depth. None for a catalogue of any other kind. */
export async function filesImportedBy(path: string): Promise<string[]> {
  const files = new Set([resolve(path)]);
  for (const source of files) {
    const profile = await profileAt(source);
    for (const { href } of profile?.imports ?? []) {
      const place = profile && placesOf(linksOf(href, profile), source).filter(mayRead).find(existsSync);
      if (place) files.add(place);
    }
  }
  return [...files].slice(1);
}

async function profileAt(path: string): Promise<Profile | undefined> {
  // A pipe can be read only once, and has nothing beside it.
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return undefined;
  try {
    const file = await readInput(path);
    // This saves parsing a large catalogue twice.
    if (!/\bimports["']?\s*:|<(\w+:)?import\b|\\u00[67]/.test(textOf(file))) return undefined;
    return profileDocument.safeParse(await dataOf(file)).data?.profile;
  } catch (error) {
    // The catalogue's reader will say what is wrong with it.
    if (error instanceof ReqfuseError) return undefined;
    throw error;
  }
}
