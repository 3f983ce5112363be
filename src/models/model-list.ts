import { z } from "zod";
import { modelFetch } from "./model-fetch.js";

/** OpenAI's form, which most servers share, or Google's and Ollama's. */
const ModelList = z.union([
  z.object({ data: z.array(z.object({ id: z.string() })) }).transform(({ data }) => data.map(({ id }) => id)),
  z
    .object({ models: z.array(z.object({ name: z.string() })) })
    .transform(({ models }) => models.map(({ name }) => name.replace(/^models\//, ""))),
]);

export const bearer = (key: string): Record<string, string> => (key ? { authorization: `Bearer ${key}` } : {});

export const modelsAt =
  (url: string, headers: Record<string, string>) =>
  async (signal: AbortSignal): Promise<string[]> =>
    ModelList.parse(await (await modelFetch(url, { method: "GET", headers, signal })).json());

const MOST_NAMED = 12;

/** The names that are most like the one that was asked for come first. */
export function describeOffer(offered: string[], asked: string): string {
  const pairs = Array.from(asked.slice(1), (_, at) => asked.slice(at, at + 2).toLowerCase());
  const likeness = (name: string): number => pairs.filter((pair) => name.toLowerCase().includes(pair)).length;
  const named = offered.toSorted((a, b) => likeness(b) - likeness(a) || a.length - b.length).slice(0, MOST_NAMED);
  const rest = offered.length - named.length;
  return `It offers ${named.join(", ")}${rest > 0 ? ` and ${rest} more` : ""}`;
}
