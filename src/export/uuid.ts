import { v5 } from "uuid";

/** Other tools know an item by its UUID from one import to the next, so this must not change. */
const NAMESPACE = "6f0c2b1e-58d4-4a37-9c61-3e7b5d92a4f8";

/** The same names give the same UUID. */
export const uuidOf = (...names: string[]): string => v5(JSON.stringify(names), NAMESPACE);
