import { Hono } from "hono";
import { z } from "zod";
import { fromProject } from "../app/config/layout.js";
import { saveUpload } from "../app/project/uploads.js";
import type { RunRequest } from "../app/run/prepare.js";
import { DEFAULT_RUNS } from "../drafting/runs.js";
import { PROVIDERS } from "../models/providers.js";
import type { Environment } from "../models/transport.js";
import type { RunForm, Setup } from "./api.js";
import { runFormSchema, withBody, withQuery } from "./requests.js";
import type { Services } from "./services.js";

export function runRoutes({ workspace: { folder }, runner, env }: Services) {
  const requestOf = ({ system, controls, catalog, ...rest }: RunForm): RunRequest => ({
    ...rest,
    project: folder,
    system: system?.map((path) => fromProject(folder, path)),
    controls: controls && fromProject(folder, controls),
    catalog: catalog && fromProject(folder, catalog),
  });

  return new Hono()
    .get("/setup", async ({ json }) => {
      const { readConfig } = await import("../app/config/file.js");
      return json<Setup>({ config: await readConfig(folder), defaultRuns: DEFAULT_RUNS, providers: providersIn(env) });
    })
    .post("/uploads", withQuery(z.object({ name: z.string() })), async ({ req, json }) => {
      const { name } = req.valid("query");
      return json({ path: saveUpload(folder, { name, bytes: Buffer.from(await req.arrayBuffer()) }) });
    })
    .post("/catalog", withBody(runFormSchema), async ({ req, json }) => {
      const { controls, select, catalog } = requestOf(req.valid("json"));
      const { readCatalog } = await import("../catalogs/read-catalog.js");
      return json(await readCatalog(controls, { select, catalog }));
    })
    .post("/estimate", withBody(runFormSchema), async ({ req, json }) => {
      const { estimate } = await import("../app/run/estimate.js");
      return json(await estimate(requestOf(req.valid("json"))));
    })
    .post("/run", withBody(runFormSchema), async ({ req, json }) =>
      json(runner.start({ ...requestOf(req.valid("json")), env })),
    )
    .delete("/run", async ({ json }) => {
      await runner.stop();
      return json(runner.state);
    });
}

const providersIn = (env: Environment): Setup["providers"] =>
  Object.entries(PROVIDERS).map(([name, { example, account }]) => {
    // Whether a cloud's own sign-in works shows only when it is tried.
    if (!account || account.signIn) return { name, example };
    const { keyVariables } = account;
    const set = keyVariables.some((key) => env[key]);
    return { name, example, key: { variable: keyVariables[0] ?? "", set } };
  });
