import { randomUUID } from "node:crypto";
import { modelFetch } from "./model-fetch.js";

/** A description that fits is one prefix for a whole job. Excerpts are many, and each serves few calls. */
const MOST_PREFIXES = 4;

/**
 * A serving engine can take hundreds of calls a second, and then most of our work per call would be the SDK turning the
 * same description into JSON, twice. So the SDK is given a short stand-in, and `fetch` puts the bytes in its place.
 */
export function prefixSplicer(): { standIn(prefix: string): string; fetch: typeof modelFetch } {
  const known = new Map<string, { mark: string; json: Buffer }>();
  return {
    standIn(prefix) {
      if (prefix && !known.has(prefix) && known.size < MOST_PREFIXES) {
        known.set(prefix, { mark: randomUUID(), json: Buffer.from(JSON.stringify(prefix)) });
      }
      return known.get(prefix)?.mark ?? prefix;
    },
    fetch(address, init) {
      for (const { mark, json } of known.values()) {
        const [before = "", after] = String(init?.body).split(`"${mark}"`);
        if (after === undefined) continue;
        return modelFetch(address, { ...init, body: Buffer.concat([Buffer.from(before), json, Buffer.from(after)]) });
      }
      return modelFetch(address, init);
    },
  };
}
