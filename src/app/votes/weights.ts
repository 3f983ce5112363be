import { ReqfuseError } from "../../domain/errors.js";
import { quoted } from "../../files/header.js";
import { readInput } from "../../files/input-file.js";
import { isRecord, parseJson } from "../../files/json.js";
import type { Weights } from "../../fusion/weights.js";

/** Far beyond any log-odds, and far below where a sum would overflow. */
const LARGEST = 1e12;

/** Reads what `export --format weights` or `fuse --json` wrote, or a bare object of weights by model. */
export async function readWeights(path: string): Promise<Weights> {
  // Every project command comes through this module, and few have weights to decode.
  const { textOf } = await import("../../files/text.js");
  const data = parseJson(textOf(await readInput(path)), path);
  const refuse = (cause: string): never => {
    throw new ReqfuseError(`${path}: ${cause}. A weights file looks like {"weights": {"MODEL": 1.5}}.`);
  };
  const numberIn = (name: string, value: unknown): number =>
    typeof value === "number" && Math.abs(value) <= LARGEST
      ? value
      : refuse(`${quoted([name])} is not a number, or is too large`);
  const byModel = (value: unknown): Record<string, number> =>
    isRecord(value) && Object.keys(value).length > 0
      ? Object.fromEntries(Object.entries(value).map(([model, weight]) => [model, numberIn(model, weight)]))
      : refuse("it names no model");

  if (!isRecord(data) || !("weights" in data)) return { weights: byModel(data) };
  return {
    weights: byModel(data.weights),
    ...(data.missing !== undefined && { missing: byModel(data.missing) }),
    ...(data.evidence !== undefined && { evidence: numberIn("evidence", data.evidence) }),
  };
}

export const weightsOf = async (weights: Weights | string | undefined): Promise<Weights | undefined> =>
  typeof weights === "string" ? readWeights(weights) : weights;
