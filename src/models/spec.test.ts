import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { ReqfuseError } from "../domain/errors.js";
import { PROVIDERS } from "./providers.js";
import { hostOf, parseSpec } from "./spec.js";

describe("parseSpec", () => {
  it.each([
    ["openai:gpt-5", "openai", "gpt-5", undefined],
    [" OpenAI: gpt-5 ", "openai", "gpt-5", undefined],
    ["ollama:qwen3:14b@http://gpu:11434/", "ollama", "qwen3:14b", "http://gpu:11434"],
    [
      "compatible:@cf/meta/llama@q4@https://example.org/v1",
      "compatible",
      "@cf/meta/llama@q4",
      "https://example.org/v1",
    ],
    ["compatible:m@http://[::1]:8000/v1/chat/completions", "compatible", "m", "http://[::1]:8000/v1"],
    ["local:C:\\My models\\m.gguf", "local", "C:\\My models\\m.gguf", undefined],
    ["local:hf:owner/repo:Q4_K_M", "local", "hf:owner/repo:Q4_K_M", undefined],
  ])("reads %s", (text, provider, model, url) => {
    expect(parseSpec(text)).toEqual({ provider, model, url, name: `${provider}:${model}` });
  });

  it.each([
    ["gpt-5", /Unknown provider.*openai, anthropic/],
    ["constructor:x", /Unknown provider/],
    ["openai:", /has no model name/],
    ["compatible:m", /needs an endpoint/],
    ["ollama:m@localhost:11434", /not a URL/],
    ["openai:m@gateway.example.org/v1", /not a URL/],
    ["compatible:m@file:///tmp/m", /not a URL/],
    ["local:m@http://example.org", /takes no @URL/],
  ])("refuses %s", (text, message) => expect(() => parseSpec(text)).toThrow(message));

  it.each(["https://me:hunter2@example.org/v1", "https://hunter2@example.org", "https://example.org/v1?key=hunter2"])(
    "refuses the credentials in %s, and names the variable for them",
    (url) => expect(() => parseSpec(`compatible:m@${url}`)).toThrow(/^(?!.*hunter2).*REQFUSE_KEY_EXAMPLE_ORG/),
  );

  it.each([
    "compatible:m@me:hunter2@example.org:80/v1",
    "nobody:m@me:hunter2@example.org",
    "https://me:hunter2@example.org",
  ])("neither keeps nor repeats the credentials in the malformed %s", (text) =>
    expect(() => parseSpec(text)).toThrow(/^(?!.*hunter2)/),
  );

  it("reads every provider's example", () => {
    for (const [provider, { example }] of Object.entries(PROVIDERS)) expect(parseSpec(example).provider).toBe(provider);
  });

  it("gives any text either a spec that reads back the same, or a one-line error", () => {
    const pieces = fc.constantFrom(
      "m",
      ":",
      "@",
      "/",
      "@http://",
      "example.org",
      ":80",
      "?",
      " ",
      "\n",
      "\u001b",
      "%",
      "é",
    );
    const texts = fc.tuple(
      fc.constantFrom("", ...Object.keys(PROVIDERS)),
      fc.array(fc.oneof(pieces, pieces, fc.string())),
    );
    fc.assert(
      fc.property(texts, ([provider, parts]) => {
        let spec: ReturnType<typeof parseSpec>;
        try {
          spec = parseSpec(`${provider}:${parts.join("")}`);
        } catch (error) {
          expect(error).toBeInstanceOf(ReqfuseError);
          return void expect(error.message).not.toMatch(/\p{C}/u);
        }
        expect(parseSpec(spec.url ? `${spec.name}@${spec.url}` : spec.name)).toEqual(spec);
      }),
      { numRuns: 2000 },
    );
  });
});

it.each([
  ["anthropic:m", {}, "api.anthropic.com"],
  ["openai:m", { OPENAI_BASE_URL: "https://gateway.example.org/v1" }, "gateway.example.org"],
  ["azure:m", { AZURE_RESOURCE_NAME: "mine" }, "mine.openai.azure.com"],
  ["ollama:m", {}, "127.0.0.1:11434"],
  ["ollama:m", { OLLAMA_HOST: "gpu:9" }, "gpu:9"],
  ["ollama:m@http://named:1", { OLLAMA_HOST: "gpu" }, "named:1"],
  ["local:m.gguf", {}, "this process"],
])("hostOf %s with %j is %s", (text, env, host) => expect(hostOf(parseSpec(text), env)).toBe(host));
