import { spawn } from "node:child_process";
import { fileURLToPath } from "node:url";
import { NO_CLOUD_SIGN_IN } from "./mock-clouds.js";

export const BIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

/** Starts the built CLI. `done` resolves when it has ended, however it did. */
export function startCli(args: string[], { cwd = process.cwd(), env = {} } = {}) {
  const child = spawn(process.execPath, [BIN, ...args], {
    cwd,
    env: { PATH: process.env.PATH, XDG_CONFIG_HOME: process.env.XDG_CONFIG_HOME, ...NO_CLOUD_SIGN_IN, ...env },
  });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (chunk) => {
      output[stream] += chunk;
    });
  }
  const done = new Promise<{ code: number | null } & typeof output>((resolve) =>
    child.on("close", (code) => resolve({ code, ...output })),
  );
  return { child, output, done };
}

export const cli = (args: string[], options = {}) => startCli(args, options).done;

/** What a command prints with --json. It must succeed. */
export async function cliJson(args: string[], options = {}) {
  const { code, stdout, stderr } = await cli([...args, "--json"], options);
  if (code !== 0) throw new Error(`reqfuse ${args.join(" ")} ended with ${code}: ${stderr}`);
  return JSON.parse(stdout);
}
