import { ReqfuseError } from "../domain/errors.js";
import { currentSandbox } from "../files/sandbox.js";
import { PROVIDERS, type ProviderName } from "./providers.js";
import type { Environment } from "./transport.js";

export interface ModelSpec {
  provider: ProviderName;
  model: string;
  url?: string;
  /** `provider:model`. Replies and votes are kept under it, so moving an endpoint loses none. */
  name: string;
}

/** Model names may hold an `@` too, so one starts a URL only if a colon or a dotted host follows it. */
const URL_MARK = /@(?=[^@/]*:|[\w.-]+\.(?!gguf$)[a-z]{2,}(?:[/\s]|$)|localhost|\d+(?:\.\d+){3})/i;

/** Reads `provider:name[@URL]`. No error repeats the URL, which may hold a secret. */
export function parseSpec(given: string): ModelSpec {
  const text = allowedModel(given)?.model ?? given;
  const mark = text.search(URL_MARK);
  const head = (mark < 0 ? text : text.slice(0, mark)).trim();
  if (head.includes("://") || /\p{C}/u.test(head)) {
    throw new ReqfuseError(
      `A model is written provider:name or provider:name@URL, as in ${PROVIDERS.compatible.example}.`,
    );
  }
  const [first = "", ...rest] = head.split(":");
  const provider = providerNamed(first.trim().toLowerCase(), head);
  const model = rest.join(":").trim();
  if (!model) throw new ReqfuseError(`"${head}" has no model name. Write it as in ${PROVIDERS[provider].example}.`);

  const spec = { provider, model, name: `${provider}:${model}` };
  if (mark < 0) {
    if (provider === "compatible") throw noEndpoint(spec);
    return spec;
  }
  if (provider === "local") throw new ReqfuseError(`${spec.name} runs in this process, so it takes no @URL.`);
  return { ...spec, url: checkedUrl(text.slice(mark + 1).trim(), spec) };
}

/** On a server, a user names one of the project's models, and gets it as an administrator has defined it. */
export function allowedModel(name: string): { model: string } | undefined {
  const models = currentSandbox()?.models;
  const model = models?.get(name.trim());
  if (model || !models) return model;
  const choices = [...models.keys()];
  const allowed = choices.length > 0 ? `only ${choices.join(", ")}` : "no model yet";
  throw new ReqfuseError(`This project may use ${allowed}. An administrator can allow others.`, { choices });
}

/** Where a spec's calls go. Undefined for a model in this process. */
export function urlOf(spec: ModelSpec, env: Environment): string | undefined {
  if (spec.provider === "local") return undefined;
  const url = spec.url ?? PROVIDERS[spec.provider].defaultUrl(env, spec.model);
  if (!url) throw noEndpoint(spec);
  return checkedUrl(url, spec);
}

/** Who will receive the description. */
export function hostOf(spec: ModelSpec, env: Environment = process.env): string {
  const url = urlOf(spec, env);
  return url === undefined ? "this process" : new URL(url).host;
}

/** The variable that holds the key of one host, and of no other. */
export const keyVariableOf = (url: URL): string => `REQFUSE_KEY_${url.host.toUpperCase().replace(/[^A-Z\d]/g, "_")}`;

const isProvider = (name: string): name is ProviderName => Object.hasOwn(PROVIDERS, name);

function providerNamed(name: string, head: string): ProviderName {
  if (isProvider(name)) return name;
  const known = Object.keys(PROVIDERS).join(", ");
  throw new ReqfuseError(`Unknown provider in "${head}". Write provider:name, with one of: ${known}.`);
}

function noEndpoint({ name, provider }: ModelSpec): ReqfuseError {
  const { example, urlVariable } = PROVIDERS[provider];
  const written = example.includes("@") ? `it as in ${example}` : "@URL after it";
  return new ReqfuseError(
    `${name} needs an endpoint. ${urlVariable ? `Set ${urlVariable}, or write` : "Write"} ${written}.`,
  );
}

function checkedUrl(text: string, { name, provider }: ModelSpec): string {
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text)) {
    throw new ReqfuseError(`The endpoint of ${name} is not a URL. Write it as in http://127.0.0.1:8000/v1.`);
  }
  const url = new URL(text);
  const query = provider === "azure" && /^\?api-version=[\w-]+$/.test(url.search) ? url.search : "";
  if (url.username || url.password || url.search !== query || url.hash) {
    throw new ReqfuseError(
      `The endpoint of ${name} has a user, a password or a query, which would be saved with the project. ` +
        `Remove it, and put any key in ${keyVariableOf(url)}.`,
    );
  }
  // People paste the address of the operation, where the base is wanted.
  const segments = url.pathname.split("/").filter(Boolean);
  return [url.origin, ...segments].join("/").replace(/\/chat\/completions$/, "") + query;
}
