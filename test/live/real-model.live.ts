import { createReadStream, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { cli, cliJson } from "../support/cli.js";
import { serve } from "../support/mock-server.js";
import { scratch } from "../support/scratch.js";

const { REQFUSE_LIVE_MODEL: spec, REQFUSE_LIVE_GGUF: gguf } = process.env;
if (!spec && !gguf) throw new Error("Set REQFUSE_LIVE_MODEL to a model's spec, REQFUSE_LIVE_GGUF to a file, or both.");

const FILES = {
  "system.md": `# Clinic portal

Patients sign in to a web portal with a password, to book appointments and read their test results.
Nurses sign in from the clinic's tablets. Results are kept in a PostgreSQL database.
`,
  "controls.csv": "id,text\nA1,Repeated failures to {sign in} must lock the {account}.\n",
};

/** A tiny model's content is useless and some of its calls may fail, so only the shape of the result is checked. */
async function fromDescriptionToExport(model, env = {}) {
  const options = { cwd: scratch(FILES), env: { ...process.env, ...env } };
  const run = ["run", "system.md", "--controls", "controls.csv", "--chain", "compact", "--model", model, "--json"];
  let status = { statements: 0 };
  // A run may rightly draft nothing, so runs are added until one does.
  for (let runs = 2; runs <= 12 && status.statements === 0; runs += 2) {
    const { code, stdout, stderr } = await cli([...run, "--runs", `${runs}`], options);
    expect(stdout, stderr).not.toBe("");
    status = JSON.parse(stdout);
    expect(code).toBe(status.calls.failed > 0 ? 1 : 0);
  }
  expect(status.statements).toBeGreaterThan(0);
  expect(status.spending.outputTokens).toBeGreaterThan(0);

  const [best] = await cliJson(["queue"], options);
  await cliJson(["decide", best.id, "accept"], options);
  expect((await cli(["export", "--format", "json", "--out", "out.json"], options)).code).toBe(0);
  const { requirements } = JSON.parse(readFileSync(join(options.cwd, "out.json"), "utf8"));
  expect(requirements).toMatchObject([{ text: best.text }]);
}

it.runIf(spec)("goes from a description to an export through a served model", () => fromDescriptionToExport(spec));

it.runIf(gguf)("does so with a GGUF file in this process", () => fromDescriptionToExport(`local:${resolve(gguf)}`));

it.runIf(gguf)("does so with a model that it downloads, here from a stand-in for the hub", async () => {
  const hub = await serve((request, response) => {
    if (!request.url.startsWith("/owner/repository/resolve/main/tiny.gguf")) return response.writeHead(404).end();
    response.writeHead(200, { "content-length": statSync(gguf).size });
    return request.method === "HEAD" ? response.end() : createReadStream(gguf).pipe(response);
  });
  onTestFinished(hub.close);
  await fromDescriptionToExport("local:hf:owner/repository/tiny.gguf", { HF_ENDPOINT: hub.origin, HOME: scratch() });
});
