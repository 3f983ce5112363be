import { queryOptions } from "@tanstack/react-query";
import { api, ask } from "../connection/api.js";
import { queries } from "./live.js";
import { pendingBatches } from "./outbox.js";
import { useQueueView } from "./queue-view.js";

// After a decision, the server must rank again before it can give any detail. So details are fetched just after an
// update, when it has, and between updates only if the reader is about to run out.
const AHEAD = { ample: 12, least: 2 };

const isUpToDate = (): boolean => pendingBatches().length === 0;

export const detailQuery = (id: string) =>
  queryOptions({
    queryKey: ["project", "candidate", id],
    queryFn: () => ask(api.candidate.$get({ query: { id } })),
    refetchOnMount: isUpToDate,
  });

export const overviewQuery = queryOptions({
  queryKey: ["project", "overview"],
  queryFn: () => ask(api.overview.$get()),
});

export const parametersQuery = queryOptions({
  queryKey: ["project", "parameters"],
  queryFn: () => ask(api.parameters.$get()),
});

/** What this server can write, and the extensions of the descriptions that it can read. */
export const formatsQuery = queryOptions({
  queryKey: ["formats"],
  queryFn: () => ask(api.formats.$get()),
  staleTime: Number.POSITIVE_INFINITY,
});

useQueueView.subscribe(({ shown, selected }, before) => {
  if (shown === before.shown) return;
  const at = shown.findIndex(({ row }) => row.id === selected);
  const ahead = shown.slice(at + 1, at + 1 + (isUpToDate() ? AHEAD.ample : AHEAD.least));
  for (const query of ahead.map(({ row }) => detailQuery(row.id))) {
    if (!queries.getQueryState(query.queryKey)) void queries.prefetchQuery(query);
  }
});
