import { createAmazonBedrock } from "@ai-sdk/amazon-bedrock";
import { APICallError } from "@ai-sdk/provider";
import { roughTokens } from "../../domain/question.js";
import { awsRegion } from "../aws-region.js";
import { modelFetch } from "../model-fetch.js";
import { refusalText, sendWithSdk } from "../sdk-transport.js";
import type { Abilities, Call, Completion, Connect, Connection } from "../transport.js";
import { claudeAbilities, effortFromLow } from "./claude.js";
import { signInFailure, signInLibrary } from "./sign-in.js";

/** The families that take a cache point. The others answer one with an error. */
const CACHING = /anthropic\.claude-(?!3-(haiku|sonnet|opus|5-sonnet)|v2|instant)|amazon\.nova/;

export const connect: Connect = async (connection) => {
  const { model, url, key, signIn, env } = connection;
  const region = /bedrock-runtime[^.]*\.([^.]+)/.exec(url)?.[1] ?? awsRegion(env, model);
  const credentials = signIn ? await awsCredentials(connection, region) : undefined;
  const isNova = model.includes("amazon.nova");
  const isClaude = model.includes("claude-");
  const prefixMark = CACHING.test(model) ? { bedrock: { cachePoint: { type: "default" } } } : undefined;
  return {
    ...(isNova ? novaAbilities(model) : claudeAbilities(model)),
    async send(call, signal) {
      const signer = await credentials?.();
      // The SDK does not hand on the fields that explain a refusal, so they are read from a copy of the response.
      let copy: Response | undefined;
      const fetch: typeof modelFetch = async (address, init) => {
        const response = await modelFetch(address, init);
        copy = response.clone();
        return response;
      };
      // Given no credentials at all, the SDK would take the process's own, whatever the host.
      const access = signer ? { apiKey: "", credentialProvider: async () => signer } : { apiKey: key || "none" };
      const effort = effortFromLow(call);
      const bedrock = {
        ...(effort && { reasoningConfig: { maxReasoningEffort: effort, ...(isNova && { type: "enabled" }) } }),
        ...(isClaude && { additionalModelResponseFieldPaths: ["/stop_details"] }),
      };
      const completion = await sendWithSdk(
        createAmazonBedrock({ baseURL: url, region, ...access, fetch })(model),
        isNova ? withNovaSchema(call) : call,
        { prefixMark, providerOptions: { bedrock }, signal },
      ).catch((error) => cutToolCall(error, call));
      if (completion.finishReason !== "content-filter") return completion;
      const details = Object(await copy?.json()).additionalModelResponseFields?.stop_details;
      return { ...completion, text: refusalText(details, completion.text) };
    },
  };
};

/** A pair of keys in the environment needs no library. Profiles, SSO and roles are left to AWS's. */
async function awsCredentials({ env, variable }: Connection, region: string | undefined) {
  const { AWS_ACCESS_KEY_ID: accessKeyId, AWS_SECRET_ACCESS_KEY: secretAccessKey, AWS_PROFILE: profile } = env;
  if (accessKeyId && secretAccessKey && !profile) {
    return async () => ({ accessKeyId, secretAccessKey, sessionToken: env.AWS_SESSION_TOKEN });
  }
  const name = "@aws-sdk/credential-provider-node";
  const { defaultProvider } = await signInLibrary(import("@aws-sdk/credential-provider-node"), { name, variable });
  const provider = defaultProvider({ profile, clientConfig: { region } });
  return () => provider().catch(signInFailure(`Set ${variable} or AWS_PROFILE, or sign in with "aws sso login"`));
}

function novaAbilities(model: string): Abilities {
  return { takesImages: !model.includes("micro"), replyTokens: model.includes("nova-2") ? undefined : 10_000 };
}

/** Nova documents only these keys at the top of a tool's schema. */
function withNovaSchema(call: Call): Call {
  const { type, properties, required } = Object(call.schema);
  return { ...call, schema: call.schema && { type, properties, required } };
}

/**
 * Nova reports a tool call that ran into the limit as a fault of its own. It is billed, and a higher limit fixes it.
 */
function cutToolCall(error: unknown, { system, user, maxOutputTokens = 0, temperature }: Call): Completion {
  const isCut = APICallError.isInstance(error) && error.statusCode === 424 && /ToolUse/.test(error.responseBody ?? "");
  if (!isCut) throw error;
  const usage = { inputTokens: roughTokens(system + user), cachedTokens: 0, outputTokens: maxOutputTokens };
  return { text: "", finishReason: "length", temperature, usage };
}
