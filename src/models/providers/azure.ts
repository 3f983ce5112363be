import { createAzure } from "@ai-sdk/azure";
import { modelFetch } from "../model-fetch.js";
import type { Connect } from "../transport.js";
import { chatTransport } from "./openai.js";
import { signInFailure, signInLibrary } from "./sign-in.js";

export const connect: Connect = async ({ model, url, key, variable, signIn }) => {
  const { deployment = model, ...endpoint } = endpointOf(new URL(url));
  const credential = signIn ? { tokenProvider: await entraTokens(variable) } : { apiKey: key };
  return chatTransport(createAzure({ ...endpoint, ...credential, fetch: modelFetch }).chat(deployment));
};

/** The portal shows a resource's address with no path, or a deployment's with the operation and an `api-version`. */
function endpointOf({ origin, pathname, searchParams }: URL) {
  const [, base, deployment] = /^(.*)\/deployments\/([^/]+)/.exec(pathname) ?? [];
  const apiVersion = searchParams.get("api-version");
  if (deployment && apiVersion) return { baseURL: origin + base, deployment, apiVersion, useDeploymentBasedUrls: true };
  const path = (base ?? pathname).replace(/\/(responses)?$/, "");
  return { baseURL: origin + path.replace(/^$|\/openai$/, "/openai/v1"), deployment };
}

async function entraTokens(variable: string): Promise<() => Promise<string>> {
  const identity = await signInLibrary(import("@azure/identity"), { name: "@azure/identity@4", variable });
  const scope = "https://cognitiveservices.azure.com/.default";
  const token = identity.getBearerTokenProvider(new identity.DefaultAzureCredential(), scope);
  return () => token().catch(signInFailure(`Set ${variable}, or sign in with "az login"`));
}
