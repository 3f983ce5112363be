import "../styles/index.css";
import { MutationCache, QueryCache, QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { usePreferences } from "../state/preferences.js";
import { TeamApp } from "./team-app.js";

const queries: QueryClient = new QueryClient({
  defaultOptions: { queries: { retry: false, networkMode: "always" }, mutations: { networkMode: "always" } },
  // These pages are small, so any change simply has all that is on screen asked for again.
  mutationCache: new MutationCache({ onSettled: () => queries.invalidateQueries() }),
  queryCache: new QueryCache({
    onError({ code }, { queryKey }) {
      if (code === "signed-out" && queryKey[0] !== "me") void queries.invalidateQueries({ queryKey: ["me"] });
    },
  }),
});

document.documentElement.dataset.theme = usePreferences.getState().theme;

createRoot(document.getElementById("root") as HTMLElement).render(
  <QueryClientProvider client={queries}>
    <TeamApp />
  </QueryClientProvider>,
);
