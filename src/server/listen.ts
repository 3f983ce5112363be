import { once } from "node:events";
import { existsSync } from "node:fs";
import type { Server } from "node:http";
import { join } from "node:path";
import { messageOf, ReqfuseError } from "../domain/errors.js";
import { packagePath } from "../files/package-path.js";

/** The folder of the built web app. */
export function builtWebApp(): string {
  const folder = packagePath("dist/web");
  if (existsSync(join(folder, "index.html"))) return folder;
  throw new ReqfuseError('The workbench has not been built. Run "npm run build".', { code: "failed" });
}

export async function listen(server: Server, port: number, host: string): Promise<void> {
  try {
    await once(server.listen(port, host), "listening");
  } catch (cause) {
    throw new ReqfuseError(`Cannot listen on port ${port} (${messageOf(cause)}). Name another with --port.`, { cause });
  }
}
