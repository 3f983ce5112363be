import fc from "fast-check";

fc.configureGlobal({ seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.PROPERTY_RUNS ?? 100) });
