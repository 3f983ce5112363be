import { queryOptions } from "@tanstack/react-query";
import type { CandidateDetail, Overview } from "../../src/server/api.js";
import { ask } from "../connection/request.js";
import { useDesk } from "./desk.js";
import { queries } from "./live.js";

/** Enough to stay ahead of the fastest reader while the server is busy re-ranking. */
const AHEAD = 8;

export const detailQuery = (id: string) =>
  queryOptions({
    queryKey: ["project", "candidate", id],
    queryFn: () => ask<CandidateDetail>("candidate", { query: { id } }),
  });

export const overviewQuery = queryOptions({
  queryKey: ["project", "overview"],
  queryFn: () => ask<Overview>("overview"),
});

useDesk.subscribe(({ shown, selected }, before) => {
  if (shown === before.shown) return;
  const at = shown.findIndex(({ row }) => row.id === selected);
  for (const { row } of shown.slice(at + 1, at + 1 + AHEAD)) {
    const query = detailQuery(row.id);
    if (!queries.getQueryState(query.queryKey)) void queries.prefetchQuery(query);
  }
});
