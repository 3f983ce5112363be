import { once } from "node:events";
import { startCli } from "./cli.js";

/** `reqfuse review` in a process of its own, and a client that has its token. */
export async function startWorkbench(project: string, { port = 0, env = {} } = {}) {
  const { child, output, done } = startCli(["review", "--project", project, "--port", String(port), "--by", "ana"], {
    env,
  });
  await Promise.race([once(child.stdout, "data"), done]);
  if (!output.stdout) throw new Error(`The workbench did not start: ${output.stderr}`);
  const url = new URL(output.stdout);
  const token = url.hash.replace("#token=", "");

  /** A POST if there is a body, which is sent as JSON unless it is text. */
  const call = (route: string, body?: unknown): Promise<Response> =>
    fetch(`${url.origin}/api/${route}`, {
      method: body === undefined ? "GET" : "POST",
      headers: { Authorization: `Bearer ${token}` },
      body: typeof body === "string" ? body : JSON.stringify(body),
    });

  return {
    url: url.href,
    port: Number(url.port),
    token,
    call,
    /** The answer to a call that must succeed. */
    async ask<Answer>(route: string, body?: unknown): Promise<Answer> {
      const response = await call(route, body);
      if (!response.ok) throw new Error(`${route} gave ${response.status}: ${await response.text()}`);
      return (await response.json()) as Answer;
    },
    stop(signal: NodeJS.Signals = "SIGTERM") {
      child.kill(signal);
      return done;
    },
  };
}
