import { json } from "node:stream/consumers";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { question, testPool, YES } from "../../test/support/mock-pool.js";
import { WIRE_FORMATS } from "../../test/support/mock-providers.js";
import { respond, serve } from "../../test/support/mock-server.js";
import { credentialsFor } from "./credentials.js";
import { PROVIDERS } from "./providers.js";
import { keyVariableOf, parseSpec } from "./spec.js";

const asked = question({ prefix: "SYSTEM", prompt: "PROMPT" });
const ANSWER = JSON.stringify(YES);
const CLOUD_KEYS = Object.fromEntries(
  Object.values(PROVIDERS)
    .flatMap(({ account }) => [...(account?.keyVariables ?? []), ...(account?.signingVariables ?? [])])
    .map((variable) => [variable, "cloud-secret"]),
);

/** Gives the scripted responses in turn, and a good reply after them. */
async function serveProvider(provider, script = []) {
  const seen = [];
  const { origin, close } = await serve(async (request, response) => {
    seen.push({ path: request.url, headers: request.headers, body: await json(request) });
    respond(response, ...(script[seen.length - 1] ?? [200, WIRE_FORMATS[provider].reply(ANSWER, "done")]));
  });
  onTestFinished(close);
  return { seen, url: `${origin}/base` };
}

async function connect(provider, script, { env, model = WIRE_FORMATS[provider].model } = {}) {
  const { seen, url } = await serveProvider(provider, script);
  const { pool, ledger } = testPool({ env: env ?? { [keyVariableOf(new URL(url))]: "test-key" } });
  return { seen, ledger, model: await pool.open({ spec: `${provider}:${model}@${url}` }) };
}

describe.each(Object.keys(PROVIDERS).filter((name) => name !== "local"))("%s", (provider) => {
  const format = WIRE_FORMATS[provider];

  it("sends the question in its wire format, and records the reply's usage", async () => {
    const { model, seen, ledger } = await connect(provider);
    expect(await model.ask(asked)).toEqual(YES);
    const body = format.request({ type: "object", required: ["verdict"] });
    expect(seen).toMatchObject([{ path: `/base${format.path}`, headers: format.keyHeader, body }]);
    expect(JSON.stringify(seen).includes("maxLength")).toBe(!PROVIDERS[provider].account);
    const cachedTokens = provider === "ollama" ? 0 : 600;
    expect(ledger.all).toMatchObject([{ inputTokens: 1000, cachedTokens, outputTokens: 50, finishReason: "stop" }]);
  });

  it("needs no key for a local server, and sends it no cloud key", async () => {
    for (const [variable, key] of Object.entries(CLOUD_KEYS)) vi.stubEnv(variable, key);
    onTestFinished(() => vi.unstubAllEnvs());
    const { model, seen } = await connect(provider, [], { env: CLOUD_KEYS });
    expect(await model.ask(asked)).toEqual(YES);
    expect(JSON.stringify(seen)).not.toContain("cloud-secret");
  });

  it("knows a reply that was cut off", async () => {
    const { model, ledger } = await connect(provider, [[200, format.reply('{"ver', "cut")]]);
    await model.ask(asked);
    expect(ledger.all.map(({ finishReason }) => finishReason)).toEqual(["length", "stop"]);
  });

  if (provider !== "ollama" && provider !== "mistral") {
    it("knows a reply that was filtered", async () => {
      const { model } = await connect(provider, [[200, format.reply("No.", "filtered")]]);
      await expect(model.ask(asked)).rejects.toThrow("content filter");
    });
  }

  it.each(Object.entries(format.refusals))("understands its refusal: %s", async (name, refusal) => {
    const { model } = await connect(provider, [refusal]);
    const outcome = await model.ask(asked).catch(({ kind, message }) => ({ verdict: `${kind}: ${message}` }));
    const expected = {
      key: /^model: .*refused access/,
      quota: /^model: .*quota is spent/,
      missing: /^model: .*does not serve it/,
      tooLong: /^too-long: /,
    };
    expect(outcome.verdict).toMatch(expected[name] ?? /^yes$/);
    expect(outcome.verdict).not.toContain("test-key");
  });
});

describe("keys", () => {
  const HOSTED = ["openai", "anthropic", "google", "mistral", "azure", "bedrock"];
  const places = { AZURE_RESOURCE_NAME: "mine", AWS_REGION: "eu-west-1" };
  const keyFor = (spec, env = CLOUD_KEYS) => credentialsFor(parseSpec(spec), { ...places, ...env }).key;

  it.each(HOSTED)("%s is given its key, and names the variable when there is none", (provider) => {
    expect(keyFor(`${provider}:m`)).toBe("cloud-secret");
    expect(() => keyFor(`${provider}:m`, {})).toThrow(`Set ${PROVIDERS[provider].account.keyVariables[0]}`);
  });

  it.each([
    ["openai:m@https://eu.api.openai.com/v1", "cloud-secret"],
    ["azure:m@https://mine.openai.azure.com", "cloud-secret"],
    ["bedrock:m@https://bedrock-runtime.us-gov-west-1.amazonaws.com", "cloud-secret"],
    ["openai:m@http://api.openai.com/v1", ""],
    ["openai:m@https://api.openai.com.example.org/v1", ""],
    ["bedrock:m@https://bedrock-runtime.s3.amazonaws.com", ""],
    ["compatible:m@https://api.openai.com/v1", ""],
  ])("%s is given %j", (spec, key) => expect(keyFor(spec)).toBe(key));

  it("gives a host's key to that host alone", () => {
    const env = { REQFUSE_KEY_LLM_EXAMPLE_ORG: " theirs\n" };
    expect(keyFor("compatible:m@https://llm.example.org/v1", env)).toBe("theirs");
    expect(keyFor("compatible:m@http://127.0.0.1:8000/v1", env)).toBe("");
  });

  it("refuses a key that cannot be a header, without showing it", () => {
    expect(() => keyFor("openai:m", { OPENAI_API_KEY: "sk-a\nb" })).toThrow(/^OPENAI_API_KEY holds a character[^-]*$/);
  });
});

describe("particulars", () => {
  it("signs Bedrock's requests with AWS credentials", async () => {
    const { seen, url } = await serveProvider("bedrock");
    const env = { AWS_ACCESS_KEY_ID: "id", AWS_SECRET_ACCESS_KEY: "secret", AWS_REGION: "eu-west-1" };
    const { pool } = testPool({ env: { ...env, AWS_ENDPOINT_URL_BEDROCK_RUNTIME: url } });
    await (await pool.open({ spec: "bedrock:meta.llama3-70b-instruct-v1:0" })).ask(asked);
    expect(seen[0].headers.authorization).toMatch(/^AWS4-HMAC-SHA256 Credential=id\/\d+\/eu-west-1\/bedrock\//);
    expect(seen[0].body.system).toEqual([{ text: "SYSTEM" }]);
  });

  it.each([
    ["openai", "o3", undefined],
    ["anthropic", "claude-sonnet-4-5", 1],
  ])("records the temperature that %s:%s was really sent", async (provider, name, sent) => {
    const { model, seen, ledger } = await connect(provider, [], { model: name });
    await model.ask({ ...asked, temperature: 1.3 });
    expect([seen[0].body.temperature, ledger.all[0].settings.temperature]).toEqual([sent, sent]);
  });

  it("charges for writing Anthropic's cache", async () => {
    const { model, ledger } = await connect("anthropic");
    await model.ask(asked);
    expect(ledger.all[0].cost).toBeCloseTo((100 * 3 + 300 * 3.75 + 600 * 0.3 + 50 * 15) / 1e6, 10);
  });

  it("sizes Ollama's context to the prompt, never shrinks it, and notices a prompt that was cut all the same", async () => {
    const { model, seen } = await connect("ollama");
    await expect(model.ask({ ...asked, prefix: "word ".repeat(10_000) })).rejects.toMatchObject({ kind: "too-long" });
    await model.ask(asked);
    expect(seen.map(({ body }) => body.options.num_ctx)).toEqual([24_576, 24_576]);
  });

  it("lets one of Ollama's models finish before it loads the next", async () => {
    const { seen, url } = await serveProvider("ollama");
    const { pool } = testPool();
    const models = await Promise.all(["a", "b"].map((name) => pool.open({ spec: `ollama:${name}@${url}` })));
    await Promise.all(["1", "2", "3"].flatMap((run) => models.map((model) => model.ask({ ...asked, run }))));
    expect(seen.map(({ body }) => body.model).join("")).toBe("aaabbb");
  });

  it("gives the install command for local: in one line", async () => {
    await expect(testPool().pool.open({ spec: "local:m.gguf" })).rejects.toThrow(/^.*npm install node-llama-cpp@.*$/);
  });
});
