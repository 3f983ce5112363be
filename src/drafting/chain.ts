import type { ZodType, z } from "zod";
import type { Parameters } from "../domain/blanks.js";
import type { Control } from "../domain/catalog.js";
import type { applicabilitySchema, requirementsSchema } from "./chains/instructions.js";

interface ChainInput {
  control: Control;
  parameters: Parameters;
  /** Asks the run's model, behind the description. */
  ask<Answer>(prompt: string, schema: ZodType<Answer>): Promise<Answer>;
}

export interface ChainOutput {
  applicability: z.infer<typeof applicabilitySchema>;
  requirements: z.infer<typeof requirementsSchema>;
}

/** Takes one control through applicability, bindings and requirements. */
export type Chain = (input: ChainInput) => Promise<ChainOutput>;

export const CHAINS = {
  compact: { calls: 1, load: async () => (await import("./chains/compact.js")).compact },
  staged: { calls: 3, load: async () => (await import("./chains/staged.js")).staged },
} as const satisfies Record<string, { calls: number; load(): Promise<Chain> }>;

/** How runs are asked: from several viewpoints, or control by control through one of the paper's chains. */
export type ChainName = "viewpoints" | keyof typeof CHAINS;

export const CHAIN_NAMES = ["viewpoints", ...Object.keys(CHAINS)] as ChainName[];
export const DEFAULT_CHAIN: ChainName = "viewpoints";
