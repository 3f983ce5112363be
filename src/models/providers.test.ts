import { describe, expect, it, onTestFinished, vi } from "vitest";
import { question, testPool, YES } from "../../test/support/mock-pool.js";
import { providerModel, serveProvider, WIRE_FORMATS } from "../../test/support/mock-providers.js";
import { credentialsFor } from "./credentials.js";
import { PROVIDERS } from "./providers.js";
import { parseSpec } from "./spec.js";

const asked = question({ prefix: "SYSTEM", prompt: "PROMPT" });
const CLOUD_KEYS = Object.fromEntries(
  Object.values(PROVIDERS)
    .flatMap(({ account }) => account?.keyVariables ?? [])
    .concat("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY")
    .map((variable) => [variable, "cloud-secret"]),
);

describe.each(Object.keys(PROVIDERS).filter((name) => name !== "local"))("%s", (provider) => {
  const format = WIRE_FORMATS[provider];

  it("sends the question in its wire format, and records the reply's usage", async () => {
    const { model, seen, ledger } = await providerModel(provider);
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
    const { model, seen } = await providerModel(provider, [], { env: CLOUD_KEYS });
    expect(await model.ask(asked)).toEqual(YES);
    expect(JSON.stringify(seen)).not.toContain("cloud-secret");
  });

  it("sends an image after the prompt", async () => {
    const { model, seen } = await providerModel(provider);
    await model.ask({ ...asked, images: [{ mediaType: "image/png", bytes: Buffer.from("a picture") }] });
    expect(JSON.stringify(seen[0].body)).toMatch(new RegExp(`PROMPT.*${btoa("a picture")}`));
  });

  it("sends the reasoning effort, with room for it", async () => {
    const { model, seen, ledger } = await providerModel(provider, [], { reasoningEffort: "high", replyTokens: 20_000 });
    await model.ask(asked);
    expect(JSON.stringify(seen[0].body)).toMatch(/(effort|thinkingLevel|think)":"high"/i);
    expect(ledger.all[0].settings).toMatchObject({ reasoningEffort: "high", maxOutputTokens: 20_000 });
  });

  it("knows a reply that was cut off", async () => {
    const { model, ledger } = await providerModel(provider, [[200, format.reply('{"ver', "cut")]]);
    await model.ask(asked);
    expect(ledger.all.map(({ finishReason }) => finishReason)).toEqual(["length", "stop"]);
  });

  if (provider !== "ollama" && provider !== "mistral") {
    it("knows a reply that was filtered", async () => {
      const { model } = await providerModel(provider, [[200, format.reply("No.", "filtered")]]);
      await expect(model.ask(asked)).rejects.toThrow("content filter");
    });
  }

  it.each(Object.entries(format.refusals))("understands its refusal: %s", async (name, refusal) => {
    const { model } = await providerModel(provider, [refusal]);
    const outcome = await model.ask(asked).catch(({ kind, message }) => ({ verdict: `${kind}: ${message}` }));
    const expected = {
      key: /^model: .*refused access/,
      quota: /^model: .*quota is used up/,
      region: /^model: .*does not serve your location/,
      missing:
        provider === "azure" || provider === "bedrock"
          ? /^model: .*does not offer this model/
          : /^model: .*It offers offered\./,
      tooLong: /^too-long: /,
    };
    expect(outcome.verdict).toMatch(expected[name] ?? /^yes$/);
    expect(outcome.verdict).not.toContain("test-key");
  });
});

describe("keys", () => {
  const HOSTED = ["openai", "anthropic", "google", "mistral"];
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
    expect(() => keyFor("openai:m", { OPENAI_API_KEY: "sk-a\nb" })).toThrow(
      /^OPENAI_API_KEY contains a character[^-]*$/,
    );
  });
});

describe("particulars", () => {
  it.each([
    ["openai", "o3", undefined],
    ["anthropic", "claude-sonnet-4-6", 1],
  ])("records the temperature that %s:%s was really sent", async (provider, name, sent) => {
    const { model, seen, ledger, events } = await providerModel(provider, [], { model: name });
    await model.ask({ ...asked, temperature: 1.3 });
    expect([seen[0].body.temperature, ledger.all[0].settings.temperature]).toEqual([sent, sent]);
    expect(events[0]).toMatchObject({ type: "adjusted", reason: expect.stringContaining("temperature") });
  });

  it("marks the prefix for recent OpenAI models, and charges for writing their cache", async () => {
    const reply = WIRE_FORMATS.openai.reply(JSON.stringify(YES), "done");
    reply.usage.prompt_tokens_details.cache_write_tokens = 300;
    const price = { input: 4, cachedInput: 1, output: 10 };
    const { model, seen, ledger } = await providerModel("openai", [[200, reply]], { model: "gpt-6.1-sol", price });
    await model.ask(asked);
    expect(seen[0].body.prompt_cache_options).toEqual({ mode: "explicit" });
    expect(seen[0].body.messages[0].content).toMatchObject([{ prompt_cache_breakpoint: { mode: "explicit" } }]);
    expect(ledger.all[0].cost).toBeCloseTo((100 * 4 + 300 * 5 + 600 * 1 + 50 * 10) / 1e6, 10);
  });

  const stop_details = { type: "refusal", category: "cyber", explanation: "It could enable an attack." };
  it.each([
    ["anthropic", "claude-sonnet-5-5", { ...WIRE_FORMATS.anthropic.reply("", "filtered"), stop_details }],
    [
      "bedrock",
      "global.anthropic.claude-sonnet-5-5",
      {
        ...WIRE_FORMATS.bedrock.reply("", "cut"),
        stopReason: "refusal",
        additionalModelResponseFields: { stop_details },
      },
    ],
  ])("gives the category and explanation of a refusal by %s, and does not ask again", async (provider, name, reply) => {
    const { model, seen } = await providerModel(provider, [[200, reply]], { model: name });
    await expect(model.ask(asked)).rejects.toThrow(/refused.*category cyber: It could enable an attack/);
    expect(seen).toHaveLength(1);
  });

  it("streams a long request to Anthropic, and takes no broken stream for a reply", async () => {
    const events = [
      { type: "message_start", message: { id: "1", usage: { input_tokens: 10 } } },
      { type: "content_block_start", index: 0, content_block: { type: "text", text: "" } },
      { type: "content_block_delta", index: 0, delta: { type: "text_delta", text: JSON.stringify(YES) } },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: "end_turn" }, usage: { output_tokens: 7 } },
      { type: "message_stop" },
    ].map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
    const streams = [events.slice(0, 3), events].map((sent) => [
      200,
      sent.join(""),
      { "content-type": "text/event-stream" },
    ]);
    const { model, seen, ledger } = await providerModel("anthropic", streams);
    expect(await model.ask({ ...asked, maxOutputTokens: 30_000 })).toEqual(YES);
    expect(seen.map(({ body }) => body.stream)).toEqual([true, true]);
    expect(ledger.all).toMatchObject([{ inputTokens: 10, outputTokens: 7, finishReason: "stop" }]);
  });

  it("reads Nova's 424 as a cut reply, and sends it only the schema keys that it documents", async () => {
    const cut = [424, { message: "Model produced invalid sequence as part of ToolUse." }];
    const { model, seen } = await providerModel("bedrock", Array(8).fill(cut));
    await expect(model.ask({ ...asked, maxOutputTokens: 4096 })).rejects.toMatchObject({ kind: "cut-off" });
    expect(seen.map(({ body }) => body.inferenceConfig.maxTokens)).toEqual([4096, 10_000]);
    expect(Object.keys(seen[0].body.toolConfig.tools[0].toolSpec.inputSchema.json)).toEqual([
      "type",
      "properties",
      "required",
    ]);
  });

  it("sends no more images to a model that has refused one", async () => {
    const { model, seen } = await providerModel("compatible", [
      [400, { error: { message: "m is not a multimodal model" } }],
    ]);
    const images = [{ mediaType: "image/png", bytes: Buffer.from("a picture") }];
    for (const run of ["1", "2"])
      await expect(model.ask({ ...asked, images, run })).rejects.toThrow("does not accept images");
    expect([model.takesImages, seen.length]).toEqual([false, 1]);
  });

  it("charges for writing Anthropic's cache", async () => {
    const { model, ledger } = await providerModel("anthropic");
    await model.ask(asked);
    expect(ledger.all[0].cost).toBeCloseTo((100 * 3 + 300 * 3.75 + 600 * 0.3 + 50 * 15) / 1e6, 10);
  });

  it("sizes Ollama's context to the prompt, never shrinks it, and notices a prompt that was cut all the same", async () => {
    const { model, seen } = await providerModel("ollama");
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
