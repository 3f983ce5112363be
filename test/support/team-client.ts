import { setTimeout } from "node:timers/promises";
import { startCli } from "./cli.js";

/** Calls a team's server with a session's cookie or a token. Routes are written as "POST /accounts". */
export function clientOf(origin: string, headers: Record<string, string> = {}) {
  function call(route: string, body?: unknown): Promise<Response> {
    const [method, path] = route.split(" ");
    const isBytes = body instanceof Uint8Array || typeof body === "string";
    return fetch(`${origin}/api${path}`, { method, headers, body: isBytes ? (body as string) : JSON.stringify(body) });
  }
  return {
    headers,
    call,
    status: async (route: string, body?: unknown) => {
      const response = await call(route, body);
      await response.body?.cancel();
      return response.status;
    },
    /** The answer to a call that must succeed. */
    async ask(route: string, body?: unknown) {
      const response = await call(route, body);
      const text = await response.text();
      if (!response.ok) throw new Error(`${route} gave ${response.status}: ${text}`);
      return JSON.parse(text);
    },
    /** The same person, at another server. */
    at: (other: string) => clientOf(other, headers),
  };
}

export type Client = ReturnType<typeof clientOf>;

export const secretIn = (link: string): string => link.slice(link.indexOf("link=") + "link=".length);

export async function signInWith(origin: string, link: string, name?: string): Promise<Client> {
  const response = await clientOf(origin).call("POST /sign-in", { link: secretIn(link), name });
  if (!response.ok) throw new Error(`Signing in gave ${response.status}: ${await response.text()}`);
  return clientOf(origin, { Cookie: response.headers.getSetCookie()[0]?.split(";")[0] ?? "" });
}

/** A new account that is signed in, with a role in each of the given projects. */
export async function invite(origin: string, admin: Client, name: string, roles: Record<string, string> = {}) {
  const { id, link } = await admin.ask("POST /accounts", { name });
  for (const [key, role] of Object.entries(roles)) await admin.ask(`PUT /projects/${key}/members/${id}`, { role });
  return { id, ...(await signInWith(origin, link)) };
}

/** `reqfuse serve` in a process of its own. */
export async function spawnServer(args: string[], env = {}) {
  const { child, output, done } = startCli(["serve", "--port", "0", ...args], { env });
  while (!output.stdout.endsWith("\n")) {
    if (child.exitCode !== null) throw new Error(`The server did not start: ${output.stderr}`);
    await setTimeout(20);
  }
  return {
    url: output.stdout.split("\n")[0] as string,
    setupUrl: /http\S+link=\S+/.exec(output.stdout)?.[0] ?? "",
    pid: child.pid,
    output,
    stop(signal: NodeJS.Signals = "SIGTERM") {
      child.kill(signal);
      return done;
    },
  };
}
