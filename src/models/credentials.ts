import { ReqfuseError } from "../domain/errors.js";
import { PROVIDERS } from "./providers.js";
import { keyVariableOf, type ModelSpec, urlOf } from "./spec.js";
import type { Environment } from "./transport.js";

export interface Credentials {
  /** Empty when there is none, or when requests are signed instead. */
  key: string;
  /** What the user should set or check. */
  variable: string;
  /** Whether the endpoint may be sent the credentials that the user signed in to its cloud with. */
  signIn: boolean;
  /** The environment, if the endpoint may be sent what is in it. Otherwise empty. */
  env: Environment;
  /** To be kept out of messages. */
  secrets: string[];
}

/**
 * A provider's key goes to that provider alone. A spec can come from a project that someone else wrote, or point at
 * a local server, so any other host gets only the key that is named after it.
 */
export function credentialsFor(spec: ModelSpec, env: Environment): Credentials {
  const url = urlOf(spec, env);
  if (url === undefined) return { key: "", variable: "HF_TOKEN", signIn: false, env, secrets: [env.HF_TOKEN ?? ""] };
  const endpoint = new URL(url);
  const { account } = PROVIDERS[spec.provider];
  const trusted = account && (!spec.url || (endpoint.protocol === "https:" && account.hosts.test(endpoint.host)));
  const hostVariable = keyVariableOf(endpoint);

  const variable = [hostVariable, ...(trusted ? account.keyVariables : [])].find((name) => env[name]?.trim());
  if (variable) {
    const key = keyIn(variable, env);
    return { key, variable, signIn: false, env: {}, secrets: [key] };
  }
  if (!trusted) return { key: "", variable: hostVariable, signIn: false, env: {}, secrets: [] };

  const [wanted = hostVariable] = account.keyVariables;
  if (!account.signIn) throw new ReqfuseError(`${spec.name} needs a key. Set ${wanted}.`);
  const secrets = [env.AWS_ACCESS_KEY_ID, env.AWS_SECRET_ACCESS_KEY, env.AWS_SESSION_TOKEN, env.AZURE_CLIENT_SECRET];
  return { key: "", variable: wanted, signIn: true, env, secrets: secrets.filter((secret) => secret !== undefined) };
}

function keyIn(variable: string, env: Environment): string {
  const key = env[variable]?.trim() ?? "";
  if (/[^ -~]/.test(key))
    throw new ReqfuseError(`${variable} contains a character that is not valid in a key. Copy the key again.`);
  return key;
}

/** Shorter keys are placeholders such as "x", and hiding those would garble every message. */
const SHORTEST_SECRET = 6;
const LONGEST_QUOTATION = 300;

/** What a server said, made fit for a terminal and the store: one short line, with no secret and no escape. */
export function quotable(said: string, secrets: readonly string[], longest = LONGEST_QUOTATION): string {
  const line = secrets
    .filter((secret) => secret.length >= SHORTEST_SECRET)
    .reduce((text, secret) => text.replaceAll(secret, "[key]"), said)
    .replace(/[\p{C}\s]+/gu, " ")
    .trim();
  return line.length > longest ? `${line.slice(0, longest)}…` : line.replace(/\.$/, "");
}
