import fc from "fast-check";

const numRuns = Number(process.env.PROPERTY_RUNS ?? 100);

fc.configureGlobal({ seed: Number(process.env.SEED ?? 1), numRuns });

/** For a property whose every run reads a file or opens a project. */
export const FEW_RUNS = { numRuns: Math.ceil(numRuns / 5) };
