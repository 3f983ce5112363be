import "./styles/index.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { enterProject, HOSTED_PROJECT } from "./connection/team.js";
import { watchForToken } from "./connection/token.js";
import { App } from "./shell/app.js";
import { followProject, queries, sync } from "./state/live.js";
import { flush } from "./state/outbox.js";
import { keepUnsentDecisions } from "./state/unsent.js";

function start(): void {
  if (!HOSTED_PROJECT) watchForToken(() => void Promise.all([flush(), sync()]));
  keepUnsentDecisions();
  void followProject();
  // A file that misses its drop zone would otherwise be opened in place of the workbench.
  for (const type of ["dragover", "drop"] as const) {
    addEventListener(type, (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  }

  createRoot(document.getElementById("root") as HTMLElement).render(
    <QueryClientProvider client={queries}>
      <App />
    </QueryClientProvider>,
  );
}

if (HOSTED_PROJECT) void enterProject(HOSTED_PROJECT).then((entered) => entered && start());
else start();
