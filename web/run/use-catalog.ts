import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { RunForm } from "../../src/server/api.js";
import { api, ask } from "../connection/api.js";

export const useCatalog = (json: RunForm) =>
  useQuery({
    queryKey: ["catalog", json],
    queryFn: () => ask(api.catalog.$post({ json })),
    enabled: json.controls !== undefined,
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: false,
  });
