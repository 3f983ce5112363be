import { groupBy, unique } from "../domain/collections.js";
import { ReqfuseError } from "../domain/errors.js";
import { parseInput } from "../domain/parse-input.js";
import { quoted } from "../files/header.js";
import { isRecord } from "../files/json.js";
import { joined } from "../text/plain-text.js";
import type { Context, Listing } from "./format.js";
import { type FlatCatalog, flatten, listingOf } from "./oscal-catalog.js";
import { fileNameOf, followLinks, linksOf, type OscalDocument, openDocument } from "./oscal-links.js";
import { modify } from "./oscal-modify.js";
import { type Profile, profileDocument } from "./oscal-schema.js";
import { importedFrom } from "./oscal-select.js";

/** Far more than any published profile needs. More means that profiles import each other. */
const MOST_IMPORTS = 50;

type Import = Profile["imports"][number];

/** Resolves a profile: each of its imports first, whether of a catalogue or of another profile, and then its own changes. */
export async function readOscalProfile(data: unknown, context: Context): Promise<Listing> {
  const notes: string[] = [];
  /** The import that the user's catalogue stands for. There is only one. */
  let replaced: string | undefined;
  let imports = 0;

  async function resolve(document: OscalDocument, given: string | undefined): Promise<FlatCatalog> {
    const { name } = document;
    if (!isProfile(document)) return flatten(document.data, name);
    const { profile } = parseInput(profileDocument, document.data, `${name} is not an OSCAL profile`);
    const byLink = groupBy(profile.imports, ({ href }) => href);
    const bases: FlatCatalog[] = [];
    for (const [href, entries] of byLink) {
      if (++imports > MOST_IMPORTS)
        throw new ReqfuseError(`${name} has a circular import. Remove it from one of the profiles.`, {
          code: "limit",
        });
      const links = linksOf(href, profile);
      const linked = await followLinks(links, { ...context, source: document.source });
      const isKept = linked && (!given || isProfile(linked) || byLink.size > 1);
      const base = isKept
        ? await resolve(linked, given)
        : await resolve(await standIn(given, { name, links, entries }), undefined);
      const taken = entries.map((entry) => importedFrom(base, entry, name));
      notes.push(...taken.flatMap(({ omissions }) => omissions));
      const chosen = new Set(taken.flatMap(({ controls }) => controls));
      bases.push({ ...base, controls: base.controls.filter(({ control }) => chosen.has(control)) });
    }
    const catalog = combine(bases, profile, name);
    notes.push(...modify(catalog, profile.modify ?? {}));
    if (profile.merge?.custom)
      notes.push(`${name}: its own grouping is ignored, and the controls keep their families.`);
    return catalog;
  }

  async function standIn(
    given: string | undefined,
    { name, links, entries }: { name: string; links: string[]; entries: Import[] },
  ) {
    const wanted = fileNameOf(links[0] ?? "") || "its catalogue";
    const lacking = `${name} is an OSCAL profile that imports ${wanted}, which is not in the same folder`;
    replaced ??= given && stemOf(wanted);
    if (!given) throw new ReqfuseError(`${lacking}.`, { setting: "catalog" });
    if (replaced !== stemOf(wanted))
      throw new ReqfuseError(`${lacking}. It imports several catalogues, so put them all there.`);
    const document = await openDocument(given, context.fetch);
    if (links.length === 0 || links.some((link) => stemOf(link) === stemOf(given))) return document;
    // Importing all of another profile selects only that profile's controls, not its whole catalogue.
    const takesAll = entries.some((entry) => !entry["include-controls"]?.every((selection) => selection["with-ids"]));
    const isWhole = !isProfile(document) && !/profile|baseline/i.test(stemOf(given));
    if (takesAll && isWhole && !(/catalog/i.test(wanted) && !/profile|baseline/i.test(wanted))) {
      throw new ReqfuseError(
        `${lacking}. It imports every control of that file, and ${document.name} may have different ones. If it is the same catalogue, rename it to match.`,
        { setting: "catalog" },
      );
    }
    notes.push(`${document.name} is read in place of ${quoted([wanted])}.`);
    return document;
  }

  const listing = listingOf(await resolve({ ...context, data }, context.catalog));
  if (context.catalog && !replaced)
    notes.push(`${context.catalog} is not read: the profile's own links lead to its catalogues.`);
  return { ...listing, omissions: [...notes, ...(listing.omissions ?? [])] };
}

const isProfile = ({ data }: OscalDocument): boolean => isRecord(data) && "profile" in data;

const stemOf = (link: string): string =>
  fileNameOf(link)
    .replace(/(-min)?\.\w+$/, "")
    .toLowerCase();

/** A control that two imports bring from one catalogue is kept once. From two catalogues, it is a clash unless the profile says "use-first". */
function combine(bases: FlatCatalog[], { metadata, merge }: Profile, name: string): FlatCatalog {
  const useFirst = merge?.combine?.method === "use-first";
  const twins = groupBy(
    bases.flatMap(({ controls }) => controls),
    ({ control, origin }) => (useFirst ? control.id : `${control.id} ${origin}`),
  );
  const versions = unique(bases.flatMap(({ version }) => version || []));
  return {
    name,
    title: metadata?.title,
    version: joined([metadata?.version, versions.length > 0 && `catalogue ${versions.join(" and ")}`], ", "),
    controls: [...twins.values()].flatMap((same) => same.slice(0, 1)),
    parameters: new Map(bases.toReversed().flatMap(({ parameters }) => [...parameters])),
  };
}
