import { basename, dirname, join } from "node:path";
import { unique } from "../domain/collections.js";
import { ReqfuseError } from "../domain/errors.js";
import { isUrl } from "../files/url.js";
import type { Context } from "./format.js";
import type { Profile } from "./oscal-schema.js";
import { dataOf, openSource } from "./source.js";

/** A catalogue or a profile, and where it is from. */
export interface OscalDocument extends Pick<Context, "name" | "source"> {
  data: unknown;
}

/** An import names a file, or a resource in the back matter that lists it in several formats. */
export function linksOf(href: string | undefined, profile: Profile): string[] {
  if (!href?.startsWith("#")) return href ? [href] : [];
  const resource = profile["back-matter"]?.resources?.find(({ uuid }) => uuid === href.slice(1));
  const links = resource?.rlinks?.map((link) => link.href) ?? [];
  return links.toSorted((a, b) => Number(b.endsWith(".json")) - Number(a.endsWith(".json")));
}

export const fileNameOf = (link: string): string => basename(decoded(link.replace(/[?#].*/s, "")));

function decoded(link: string): string {
  try {
    return decodeURIComponent(link);
  } catch {
    return link;
  }
}

export async function openDocument(source: string, fetch: Context["fetch"]): Promise<OscalDocument> {
  const file = await openSource(source, fetch);
  return { name: file.name, source, data: await dataOf(file) };
}

/**
 * Where the links may lead, and then a file of that name beside the profile, where one that was downloaded with it
 * would be. Only relative links are followed, so no host is asked that the user did not name.
 */
export function placesOf(links: string[], source: string): string[] {
  const relative = links.filter((link) => !/^([a-z][\w+.-]*:|[\s/\\])/i.test(link));
  const places = isUrl(source)
    ? relative
        .map((link) => new URL(link, source))
        .filter(({ origin }) => origin === new URL(source).origin)
        .map(String)
    : [...relative.map(decoded), ...links.map(fileNameOf)].map((path) => join(dirname(source), path));
  return unique(places).filter((place) => /\.(json|ya?ml|xml)$/i.test(place));
}

/** The first document that the links lead to. */
export async function followLinks(links: string[], { source, fetch }: Context): Promise<OscalDocument | undefined> {
  for (const place of placesOf(links, source)) {
    try {
      return await openDocument(place, fetch);
    } catch (error) {
      if (!(error instanceof ReqfuseError && error.code === "not-found")) throw error;
    }
  }
  return undefined;
}
