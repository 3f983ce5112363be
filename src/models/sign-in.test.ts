import { writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { afterEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { question, testPool } from "../../test/support/mock-pool.js";
import { serveProvider } from "../../test/support/mock-providers.js";
import { respond, serve } from "../../test/support/mock-server.js";
import { scratch } from "../../test/support/scratch.js";
import { credentialsFor } from "./credentials.js";
import { hostOf, parseSpec } from "./spec.js";

afterEach(() => vi.unstubAllEnvs());

/** The clouds' libraries read the process's environment, so it is set there too. */
async function ask(spec, env) {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  return (await testPool({ env }).pool.open({ spec })).ask(question());
}

function fileWith(text, name = "file") {
  const path = join(scratch(), name);
  writeFileSync(path, text, { mode: 0o700 });
  return path;
}

async function tokenService(body, headers) {
  const { origin, close } = await serve((_, response) => respond(response, 200, body, headers));
  onTestFinished(close);
  return origin;
}

describe("AWS", () => {
  const NOVA = "bedrock:us.amazon.nova-pro-v1:0";
  const signedBy = (id, region) => new RegExp(`^AWS4-HMAC-SHA256 Credential=${id}/\\d+/${region}/bedrock/`);

  it("signs with keys from the environment, in AWS_DEFAULT_REGION", async () => {
    const { seen, url } = await serveProvider("bedrock");
    const keys = { AWS_ACCESS_KEY_ID: "id", AWS_SECRET_ACCESS_KEY: "secret" };
    await ask("bedrock:meta.llama3", {
      ...keys,
      AWS_DEFAULT_REGION: "eu-west-1",
      AWS_ENDPOINT_URL_BEDROCK_RUNTIME: url,
    });
    expect(seen[0].headers.authorization).toMatch(signedBy("id", "eu-west-1"));
    expect(seen[0].body.system).toHaveLength(1);
  });

  it("assumes a profile's role, in its region", async () => {
    const { seen, url } = await serveProvider("bedrock");
    const role = "<AccessKeyId>role</AccessKeyId><SecretAccessKey>s</SecretAccessKey><SessionToken>t</SessionToken>";
    const xml = `<AssumeRoleResponse><AssumeRoleResult><Credentials>${role}</Credentials></AssumeRoleResult></AssumeRoleResponse>`;
    const config = `[profile base]\naws_access_key_id = id\naws_secret_access_key = secret
[profile my.work]\nregion = eu-north-1\nsource_profile = base\nrole_arn = arn:aws:iam::123456789012:role/r\n`;
    await ask(NOVA, {
      AWS_PROFILE: "my.work",
      AWS_CONFIG_FILE: fileWith(config),
      AWS_ENDPOINT_URL: await tokenService(xml, { "content-type": "text/xml" }),
      AWS_ENDPOINT_URL_BEDROCK_RUNTIME: url,
    });
    expect(seen[0].headers.authorization).toMatch(signedBy("role", "eu-north-1"));
  });

  it("takes the region of an inference profile from its ARN", () => {
    const spec = parseSpec("bedrock:arn:aws:bedrock:eu-west-3:123456789012:application-inference-profile/abc");
    expect(hostOf(spec, { AWS_REGION: "us-east-1" })).toBe("bedrock-runtime.eu-west-3.amazonaws.com");
  });

  it("stops the model, and says how to sign in, when there are no credentials", async () => {
    const { seen, url } = await serveProvider("bedrock");
    const asking = ask(NOVA, { AWS_REGION: "eu-west-1", AWS_ENDPOINT_URL_BEDROCK_RUNTIME: url });
    await expect(asking).rejects.toMatchObject({ kind: "model", message: expect.stringContaining("aws sso login") });
    expect(seen).toEqual([]);
  });
});

describe("Azure", () => {
  it.each([
    ["/", "/openai/v1/chat/completions"],
    ["/openai/responses?api-version=2025-04-01-preview", "/openai/v1/chat/completions"],
    ["/openai/deployments/mine/chat/completions?api-version=2024-10-21", undefined],
  ])("takes the pasted address %s", async (pasted, called = pasted) => {
    const { seen, origin } = await serveProvider("azure");
    await ask(`azure:name@${origin}${pasted}`, {});
    expect(seen[0].path).toBe(called);
  });

  it("signs in to Entra ID", async () => {
    const { seen, origin } = await serveProvider("azure");
    const az = fileWith(`#!/bin/sh\necho '{"accessToken": "entra", "expires_on": 4000000000}'`, "az");
    const PATH = join(az, "..") + delimiter + process.env.PATH;
    await ask("azure:name", { AZURE_OPENAI_ENDPOINT: origin, AZURE_TOKEN_CREDENTIALS: "AzureCliCredential", PATH });
    expect(seen[0].headers.authorization).toBe("Bearer entra");
  });
});

it("signs in to Vertex with Google Cloud's credentials", async () => {
  const { seen, origin } = await serveProvider("vertex");
  const account = {
    type: "external_account",
    audience: "pool",
    subject_token_type: "urn:ietf:params:oauth:token-type:jwt",
    token_url: await tokenService({ access_token: "adc", expires_in: 3600 }),
    credential_source: { file: fileWith("identity") },
  };
  const place = { GOOGLE_VERTEX_BASE_URL: origin, GOOGLE_CLOUD_PROJECT: "p", GOOGLE_CLOUD_LOCATION: "europe-west4" };
  await ask("vertex:m", { ...place, GOOGLE_APPLICATION_CREDENTIALS: fileWith(JSON.stringify(account)) });
  expect(seen[0].path).toBe("/v1/projects/p/locations/europe-west4/publishers/google/models/m:generateContent");
  expect([seen[0].headers.authorization, seen[0].headers["x-goog-api-key"]]).toEqual(["Bearer adc", undefined]);
});

it.each([
  ["anthropic", "ANTHROPIC_BASE_URL", "ANTHROPIC_AUTH_TOKEN", "/base/v1/messages", { authorization: "Bearer k" }],
  [
    "google",
    "GOOGLE_GEMINI_BASE_URL",
    "GOOGLE_API_KEY",
    "/base/v1beta/models/m:generateContent",
    { "x-goog-api-key": "k" },
  ],
])("%s reads %s and %s as its maker's tools do", async (provider, urlVariable, keyVariable, path, headers) => {
  const { seen, url } = await serveProvider(provider);
  await ask(`${provider}:m`, { [urlVariable]: url, [keyVariable]: "k" });
  expect(seen).toMatchObject([{ path, headers }]);
});

it.each(["azure", "bedrock", "vertex"])("never signs in to %s for a host that is not its own", (provider) => {
  expect(credentialsFor(parseSpec(`${provider}:m@https://example.org`), {}).signIn).toBe(false);
});
