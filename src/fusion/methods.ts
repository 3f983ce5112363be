import { ReqfuseError } from "../domain/errors.js";
import { adaptive } from "./adaptive.js";
import { dawidSkene } from "./dawid-skene.js";
import type { FusionMethod } from "./method.js";
import { naiveBayes } from "./naive-bayes.js";
import { uniform } from "./uniform.js";

/** Help text, validation, the evaluation and the contract test all derive from this table. */
export const METHODS = [uniform, naiveBayes, dawidSkene, adaptive] as const;

export type MethodName = (typeof METHODS)[number]["name"];

export const METHOD_NAMES: MethodName[] = METHODS.map(({ name }) => name);

export const DEFAULT_METHOD: MethodName = "adaptive";

export function methodOf(method: MethodName | FusionMethod): FusionMethod {
  if (typeof method !== "string") return method;
  const found = METHODS.find(({ name }) => name === method);
  if (!found) throw new ReqfuseError(`There is no fusion method "${method}". Use one of: ${METHOD_NAMES.join(", ")}.`);
  return found;
}
