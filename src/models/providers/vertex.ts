import { createGoogleGenerativeAI } from "@ai-sdk/google";
import { modelFetch } from "../model-fetch.js";
import type { Connect, Connection } from "../transport.js";
import { geminiTransport } from "./google.js";
import { signInFailure, signInLibrary } from "./sign-in.js";

/** Gemini on Vertex AI speaks the Gemini API, at another address and with Google Cloud's credentials. */
export const connect: Connect = async (connection) => {
  const { model, url, key, signIn } = connection;
  const baseURL = url.endsWith("/publishers/google") ? url : `${url}/publishers/google`;
  const fetch = signIn ? await signedFetch(connection) : modelFetch;
  return geminiTransport(createGoogleGenerativeAI({ name: "vertex", baseURL, apiKey: key, fetch })(model));
};

async function signedFetch({ url, variable }: Connection): Promise<typeof modelFetch> {
  const { GoogleAuth } = await signInLibrary(import("google-auth-library"), {
    name: "google-auth-library@10",
    variable,
  });
  const projectId = /\/projects\/([^/]+)/.exec(url)?.[1];
  const auth = new GoogleAuth({ projectId, scopes: "https://www.googleapis.com/auth/cloud-platform" });
  const fix = `Set ${variable}, or sign in with "gcloud auth application-default login"`;
  return async (address, init) => {
    const headers = new Headers(init?.headers);
    headers.delete("x-goog-api-key");
    for (const [name, value] of await auth.getRequestHeaders().catch(signInFailure(fix))) headers.set(name, value);
    return modelFetch(address, { ...init, headers });
  };
}
