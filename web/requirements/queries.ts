import { queryOptions } from "@tanstack/react-query";
import { api, ask } from "../connection/api.js";

/** The present state, or a baseline. */
export const specificationQuery = (baseline?: string) =>
  queryOptions({
    queryKey: ["project", "specification", baseline],
    queryFn: () => ask(api.specification.$get({ query: { baseline } })),
  });

export const baselinesQuery = queryOptions({
  queryKey: ["project", "baselines"],
  queryFn: () => ask(api.baselines.$get()),
});
