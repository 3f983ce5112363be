import { queryOptions, useQuery } from "@tanstack/react-query";
import type { SystemAccount } from "../../src/review/system-coverage.js";
import { api, ask } from "../connection/api.js";

export const systemQuery = queryOptions({ queryKey: ["project", "system"], queryFn: () => ask(api.system.$get()) });

const NONE: SystemAccount = { elements: [], flows: [], threats: [], questions: [], notes: [] };

/** Empty until it has loaded. */
export const useSystem = (): SystemAccount => useQuery(systemQuery).data ?? NONE;
