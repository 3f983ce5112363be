import { Hono } from "hono";
import { z } from "zod";
import { fromProject } from "../app/config/layout.js";
import { requireConsent } from "../app/consent/consent.js";
import { namedIn } from "../app/consent/uses.js";
import { saveUpload } from "../app/project/uploads.js";
import { lookAtProject } from "../app/project/work-on-project.js";
import type { RunRequest } from "../app/run/prepare.js";
import { unique } from "../domain/collections.js";
import { DEFAULT_CHAIN } from "../drafting/chain.js";
import { currentSandbox } from "../files/sandbox.js";
import { PROVIDERS } from "../models/providers.js";
import type { Environment } from "../models/transport.js";
import type { RunForm, Setup, Unfinished } from "./api.js";
import { formConsent } from "./form-consent.js";
import { runFormSchema, withBody, withQuery } from "./requests.js";
import type { Services } from "./services.js";

export function runRoutes({ workspace, runner, env }: Services) {
  const { folder } = workspace;
  const consent = formConsent(folder);

  const catalogPaths = ({ controls, catalog }: RunForm) => ({
    controls: controls && fromProject(folder, controls),
    catalog: catalog && fromProject(folder, catalog),
  });

  const requestOf = ({ system, otherCatalogs, models, ...rest }: RunForm): RunRequest => ({
    ...rest,
    project: folder,
    env,
    consent,
    // Null takes a saved value away.
    models: models?.map(({ price, contextTokens, ...entry }) => ({
      ...entry,
      ...(price !== undefined && { price: price ?? undefined }),
      ...(contextTokens !== undefined && { contextTokens: contextTokens ?? undefined }),
    })),
    system: system?.map((path) => fromProject(folder, path)),
    ...catalogPaths(rest),
    otherCatalogs: otherCatalogs?.map((entry) => ({ ...entry, ...catalogPaths(entry) })),
  });

  return new Hono()
    .get("/setup", async ({ json }) => {
      const { readConfig } = await import("../app/config/file.js");
      const config = await readConfig(folder);
      const chain =
        config.chain ?? (await lookAtProject(folder, async (store) => store.fact("defaultChain") ?? DEFAULT_CHAIN));
      return json<Setup>({ config, chain, providers: allowedModels() ?? providersIn(env) });
    })
    .post("/uploads", withQuery(z.object({ name: z.string() })), async ({ req, json }) => {
      const { name } = req.valid("query");
      return json({ path: saveUpload(folder, { name, bytes: Buffer.from(await req.arrayBuffer()) }) });
    })
    .post("/catalog", withBody(runFormSchema), async ({ req, json }) => {
      const request = requestOf(req.valid("json"));
      const { controls, select, catalog, sheet, columns } = request;
      const named = namedIn(request, folder);
      await requireConsent({ catalogues: named.catalogues }, { ...request, named, dryRun: true });
      const { readCatalog } = await import("../catalogs/read-catalog.js");
      return json(await readCatalog(controls, { select, catalog, sheet, columns }));
    })
    .post("/estimate", withBody(runFormSchema), async ({ req, json }) => {
      const { estimate } = await import("../app/run/estimate.js");
      return json(await estimate(requestOf(req.valid("json"))));
    })
    .post("/run", withBody(runFormSchema), async ({ req, json }) =>
      json(await runner.start(requestOf(req.valid("json")))),
    )
    .get("/unfinished", async ({ json }) => {
      const { calls, failures } = (await workspace.project()).status();
      return json<Unfinished>({ calls, reasons: unique(failures.map(({ reason }) => reason)) });
    })
    .delete("/run", async ({ json }) => {
      await runner.stop();
      return json(runner.state);
    });
}

/** A team's server offers the project's own models, and says nothing of its keys. */
function allowedModels(): Setup["providers"] | undefined {
  const models = currentSandbox()?.models;
  return models && Array.from(models.keys(), (name) => ({ name, example: name }));
}

const providersIn = (env: Environment): Setup["providers"] =>
  Object.entries(PROVIDERS).map(([name, { example, account }]) => {
    // Whether a cloud's own sign-in works shows only when it is tried.
    if (!account || account.signIn) return { name, example };
    const { keyVariables } = account;
    const set = keyVariables.some((key) => env[key]);
    return { name, example, key: { variable: keyVariables[0] ?? "", set } };
  });
