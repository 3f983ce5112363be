import { resolve } from "node:path";
import { Hono } from "hono";
import { currentUser } from "../app/project/decisions.js";
import { currentSandbox } from "../files/sandbox.js";
import type { Session } from "./api.js";
import { descriptionRoutes } from "./description-routes.js";
import { exportRoutes, type ReportPage } from "./export-routes.js";
import { historyRoutes } from "./history-routes.js";
import { importRoutes } from "./import-routes.js";
import { purgeRoutes } from "./purge-routes.js";
import { reuseRoutes } from "./reuse-routes.js";
import { reviewRoutes } from "./review-routes.js";
import { runRoutes } from "./run-routes.js";
import type { Services } from "./services.js";
import { specificationRoutes } from "./specification-routes.js";
import { systemRoutes } from "./system-routes.js";
import type { Ticket } from "./tickets.js";

/** One project's routes. They are chained, and their type is left to be inferred, because the web app's client is made from it. */
export const createApi = (services: Services, report: Pick<Ticket<ReportPage>, "issue">) =>
  new Hono()
    .get("/session", ({ json }) =>
      json<Session>({
        user: services.user ?? currentUser(),
        folder: currentSandbox() ? "" : resolve(services.workspace.folder),
      }),
    )
    .route("/", reviewRoutes(services))
    .route("/", historyRoutes(services))
    .route("/", descriptionRoutes(services))
    .route("/", specificationRoutes(services))
    .route("/", systemRoutes(services))
    .route("/", runRoutes(services))
    .route("/", importRoutes(services))
    .route("/", reuseRoutes(services))
    .route("/", purgeRoutes(services))
    .route("/", exportRoutes(services, report));

export type Api = ReturnType<typeof createApi>;
